version: "2"
linters:
  default: standard
  enable: [unconvert, unparam, wastedassign]
formatters:
  enable: [gofmt]
