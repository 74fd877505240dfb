"""What the languages share that declare things for other languages to use, as SQL does.

They need no inference. `tokens` cuts a file up, a language fills an `outline` from that, and
`language` joins each use to what some file offers. What code in other languages means by a name is
asked only when someone wants to know, of a `mention`.
"""
