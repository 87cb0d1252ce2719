v: true
