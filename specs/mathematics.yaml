# What formulas and element-wise APIs compute. The functions themselves, by the names on the left,
# are in src/diff/maths/functions.cpp. An API or a formula may spell one in any case.
other_names:
  add: [Adds]
  sub: [Subs]
  mul: [Muls]
  div: [Divs]
  max: [Maxs, ClampMin, maximum]
  min: [Mins, ClampMax, minimum]
  ln: [log, loge]
  pow: [Power]
  same: [Duplicate]
  sigmoid: [sigma]
  sign: [sgn]
  asin: [arcsin]
  acos: [arccos]
  atan: [arctan]
  asinh: [arcsinh, arsinh]
  acosh: [arccosh, arcosh]
  atanh: [arctanh, artanh]
  clamp: [clip]
  select: [where]
  leakyrelu: [Prelu]
  muladddst: [Axpy, Mula]
  fusedmuladd: [MulDstAdd, FusedMulDstAdd]
  and: [MaskAnd]
  or: [MaskOr]
  not: [MaskNot]

# The tests of Compare, in the order of CMPMODE.
comparisons: [lt, gt, eq, le, ge, ne]

# Functions that no kernel approximates, so that a difference far from zero counts too.
exact_functions: [abs, min, max, clamp, relu, sign, select, and, lt, gt, eq, le, ge, ne]

# What a formula may call an input, whatever the kernel calls it.
input_names: [x, y, a, b, x1, x2, x3, self, other, input, input1, input2, src]

# What it may call the first and the second of two inputs.
ordered_names: [self, other]

# Words in the name of an operator whose formula may use the forward result for a kernel's input.
gradient_words: [grad, backward]
