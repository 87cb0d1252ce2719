v: x
