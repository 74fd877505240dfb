"""What a project publishes for other repositories, and the questions that cross between them.

A project publishes each file's border (`schema.trails`), and nothing is joined until someone asks.
So publishers never touch each other's rows, and may come in any order. To answer, `depending` finds
from the manifests which projects may be meant, `joining` follows trails through their scopes,
`crossings` describes the far ends, and `answers` adds them to the local answer.
"""
