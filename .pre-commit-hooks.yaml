- id: das-check
  name: das check
  description: Validates games and proves problems.
  language: script
  entry: integrations/das-from-source check
  files: '(?i)\.((pgn|epd|fen|olv|inp|json|jsonl|ndjson)(\.(gz|zst|bz2))?|zip)$'
  exclude: '(^|/)\.'
  require_serial: true

- id: das-fmt
  name: das fmt
  description: Rewrites records in the PGN export format.
  language: script
  entry: integrations/das-from-source fmt --write
  files: '(?i)\.pgn(\.(gz|zst|bz2))?$'
  exclude: '(^|/)\.'
  require_serial: true
