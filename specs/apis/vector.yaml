# Vector work on tensors. docs/reading-code.md describes the format.
# Where an overload takes a mask, or ends in a scratch tensor, `arguments` gives the plainest one.
scope: AscendC
dialect: tensor
effect: compute
unit: vector
pipe: V
groups:
  - arguments: [write, read, count]
    names: Abs Exp Ln Neg Not Reciprocal Relu Rsqrt Sqrt Truncate Log Log2 Log10 Sin Cos Tan Asin Acos
      Atan Sinh Cosh Tanh Asinh Acosh Atanh Erf Erfc Digamma Lgamma Floor Ceil Round Rint Trunc Frac
      Sign IsNan IsInf IsFinite LogicalNot BitwiseNot Sigmoid Silu Swish Gelu FasterGelu FasterGeluV2
  - arguments: [write, read, read, count]
    names: Add Sub Mul Div Max Min And Or Xor AddRelu SubRelu AddDeqRelu Prelu AbsSub FusedAbsSub
      ExpSub FusedExpSub MulCast AddReluCast SubReluCast Power Fmod Hypot LogicalAnd LogicalOr
      LogicalXor BitwiseAnd BitwiseOr BitwiseXor ReGlu GeGLU SwiGLU ReduceXorSum
  # The second operand is a scalar, or a tensor of one element.
  - arguments: [write, read, read, count]
    names: Adds Subs Muls Divs Maxs Mins Ands Ors LogicalAnds LogicalOrs ShiftLeft ShiftRight
      LeakyRelu MulsCast FusedMulsCast
  - arguments: [write, read, scratch, read, count]
    names: ClampMax ClampMin
  - arguments: [read-write, read, read, count]
    names: MulAddDst FusedMulAdd MulAddRelu FusedMulAddRelu Axpy
  - arguments: [write, read, read, read, count]
    names: Fma Clamp Where
  - arguments: [write, write, read, read, count]
    names: Mull Interleave DeInterleave
  - arguments: [write, write, read]
    names: SinCos Extract CumSum
  - arguments: [write, read, count]
    names: Duplicate CreateVecIndex
  - arguments: [write, other, other, count]
    names: ArithProgression Arange
  - arguments: [write]
    names: GetCmpMask PhiloxRandom
  - arguments: [write, read, read, other, count]
    names: Compare Compares CompareScalar Gather Scatter
  - arguments: [write, read, read, read, other, count]
    names: Select
  - arguments: [write, read, read, read, scratch]
    names: SelectWithBytesMask
  - arguments: [write, read, read, other, other, other, write]
    names: GatherMask
  - arguments: [write, read, read]
    names: Gatherb Sort32 DropOut BilinearInterpolation
  - arguments: [write, read, scratch, count]
    names: ReduceSum ReduceMax ReduceMin
  - arguments: [write, read]
    names: ReduceMean ReduceProd ReduceAny ReduceAll Sum Mean WholeReduceSum WholeReduceMax
      WholeReduceMin BlockReduceSum BlockReduceMax BlockReduceMin PairReduceSum RepeatReduceSum
      ReduceDataBlock ReducePairElem ReduceRepeat Brcb Broadcast BroadCast Transpose TransDataTo5HD
      TransData ConfusionTranspose Pad UnPad VectorPadding MrgSort MrgSort4 RpSort16 ProposalConcat
      ProposalExtract Concat CastDeq CastDequant
  # The scale and the offset are scalars or tensors.
  - arguments: [write, read, scratch, read, read]
    names: AscendQuant Quantize
  - arguments: [write, read, read, scratch, read]
    names: AscendDequant AscendAntiQuant Dequantize AntiQuantize
  - arguments: [write, read, read, scratch]
    overloads: [[write, write, read, read, scratch], [write, read], [write, write, read]]
    names: Sort
  - arguments: [write, write, read, read, read]
    names: TopK WelfordUpdate
  - arguments: [write, write, read, read, scratch, read]
    names: WelfordFinalize LayerNormGradBeta
  - arguments: [write, read-write, read-write, read]
    overloads: [[write, read]]
    names: SoftMax LogSoftMax
  - arguments: [write, read-write, read-write, read, write, read, read]
    overloads: [[write, write, read-write, read-write, read, write, read, read]]
    names: SoftmaxFlash SoftmaxFlashV2
  - arguments: [write, read-write, read-write, read-write, read, write, read, read, read]
    names: SoftmaxFlashV3
  - arguments: [write, read, read, read]
    names: SimpleSoftMax
  - arguments: [write, read, read]
    names: SoftmaxGrad SoftmaxGradFront RmsNorm
  - arguments: [read-write, read]
    names: AdjustSoftMaxRes
  - arguments: [write, write, write, read, read, read]
    names: LayerNorm BatchNorm GroupNorm
  - arguments: [write, write, write, read, read, read, read]
    names: DeepNorm
  - arguments: [write, write, read, read, read, read, read]
    names: Normalize LayerNormGrad
  - effect: cast
    arguments: [write, read, round-mode, count]
    names: Cast
  - effect: copy
    arguments: [write, read]
    names: Copy
