- id: codemem-review
  name: codemem review
  description: Say what a commit breaks and leaves untested. Fail as codemem-check does.
  entry: codemem review --diff HEAD
  language: python
  pass_filenames: false
  always_run: true
  verbose: true # Most of the page only warns, and pre-commit hides the output of a hook that passes.

- id: codemem-check
  name: codemem check
  description: Fail when a team's rule is broken, or the code of a team memory has gone.
  entry: codemem check
  language: python
  pass_filenames: false
  always_run: true
  verbose: true

- id: codemem-fix
  name: codemem check --fix
  description: The same, and rewrite the anchors of code that has only moved.
  entry: codemem check --fix
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
