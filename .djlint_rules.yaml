# djLint's own rules do not limit a line's length. This is ruff's limit for Python.
- rule:
    name: R001
    message: This line is longer than 110 characters.
    flags: re.MULTILINE
    patterns:
      - "^.{111,}$"
