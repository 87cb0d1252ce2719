version: 1
sources:
  - {url: "oci://registry.example.com/charts", path: .}
