# Threaded code on the vector core. The functions return their result.
scope: AscendC::Simt
dialect: simt
effect: compute
unit: vector
pipe: V
groups:
  - {effect: launch, unit: none, names: VF_CALL}
  - {effect: query, unit: none, names: GetThreadIdx GetThreadNum GetBlockIdx GetBlockNum GetWarpSize}
  - {effect: configure, unit: none, names: ThreadBarrier ThreadFence}
  - names: Abs UintDiv Fma Max Min Mod Fdim Rint Round Floor Ceil Trunc IsFinite IsNan IsInf Sin Cos
      Tan Asin Acos Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh Exp Exp2 Expm1 Sqrt Rsqrt Log Log2
      Log10 Log1p Pow Erf Erfc Erfinv Tgamma Lgamma MulHi Clz Popc Ffs WarpShflSync WarpShflUpSync
      WarpShflDownSync WarpShflXorSync WarpBallotSync WarpReduceAddSync WarpReduceMaxSync
      WarpReduceMinSync
  - {arguments: [read, write, write], names: Sincos Sincospi Frexp}
  - {effect: cast, names: Cast}
  - arguments: [read-write]
    names: AtomicAdd AtomicSub AtomicExch AtomicMax AtomicMin AtomicCas AtomicAnd AtomicOr AtomicXor
  - scope: ""
    arguments: [read-write]
    names: asc_atomic_add asc_atomic_sub asc_atomic_exch asc_atomic_max asc_atomic_min asc_atomic_cas
      asc_atomic_and asc_atomic_or asc_atomic_xor asc_atomic_inc atomicAdd atomicMax atomicMin
      atomicCAS atomicExch
  - scope: ""
    names: asc_reduce_add asc_reduce_max asc_reduce_min asc_shfl asc_shfl_up asc_shfl_down
      asc_shfl_xor asc_ballot __umulhi __umul64hi __popc __clz __ffs __hisnan __hisinf
      __float_as_uint __uint_as_float __float_as_int __int_as_float
  - scope: ""
    effect: cast
    names: __float2half __float2half_rn __float2half_rn_sat __half2float __float2bfloat16
      __float2bfloat16_rn __float2bfloat16_rn_sat __bfloat162float
  - {scope: "", effect: scalar-read, arguments: [read], names: asc_ldcg asc_ldca}
  - {scope: "", effect: scalar-write, arguments: [write], names: asc_stcg asc_stwt}
  - scope: ""
    effect: configure
    unit: none
    names: asc_syncthreads asc_threadfence asc_threadfence_block __syncthreads __threadfence
