# Words that are spelled alike in every language. README.md gives the form.
vocabulary: 1

words:
  tier.GM: [GM, HBM, global memory]
  tier.UB: [UB, unified buffer]
  tier.L1: [L1, L1A, L1B]
  tier.L0A: [L0A]
  tier.L0B: [L0B]
  tier.L0C: [L0C]
  tier.GM?: [global tensor]
  tier.UB?: [local tensor]
  position.VECIN: [VECIN]
  position.VECOUT: [VECOUT]
  position.VECCALC: [VECCALC]
  position.TSCM: [TSCM]
  position.CO1: [CO1]
  position.A1: ["TPosition::A1", "QuePosition::A1"]
  position.B1: ["TPosition::B1", "QuePosition::B1"]
  position.A2: ["TPosition::A2", "QuePosition::A2"]
  position.B2: ["TPosition::B2", "QuePosition::B2"]

  # Beside the names and aliases of specs/chips.yaml.
  chip.ascend910b: [Atlas 800I/T A2, Atlas 800T/I A2]
  chip.ascend910b?: [A2]
  chip.ascend910_93?: [A3]
  chip.ascend950?: [A5]
  architecture.2201: [arch22, arch32, dav-2201, NPU ARCH 2201, dav_2201, dav_c220]
  architecture.3510: [arch35, dav-3510, NPU ARCH 3510, dav_3510, dav_c310]
  architecture.2002: [arch20, dav-2002, dav_2002]

  layout.ND: [ND, FORMAT_ND]
  layout.NZ: [NZ, FRACTAL_NZ, FORMAT_FRACTAL_NZ, zN]
  layout.NCHW: [NCHW]
  layout.NHWC: [NHWC]
  layout.NCL: [NCL]
  layout.HWCN: [HWCN]
  layout.NCDHW: [NCDHW]
  layout.NDHWC: [NDHWC]
  layout.NC1HWC0: [NC1HWC0]
  layout.NDC1HWC0: [NDC1HWC0]
  layout.FRACTAL_Z: [FRACTAL_Z]
  layout.RowMajor: [RowMajor]
  layout.ColumnMajor: [ColumnMajor]
  layout.transposed?: [isTrans]

  round-mode.CAST_NONE: [CAST_NONE]
  round-mode.CAST_RINT: [CAST_RINT]
  round-mode.CAST_FLOOR: [CAST_FLOOR]
  round-mode.CAST_CEIL: [CAST_CEIL]
  round-mode.CAST_ROUND: [CAST_ROUND]
  round-mode.CAST_TRUNC: [CAST_TRUNC]
  round-mode.CAST_ODD: [CAST_ODD]
  round-mode.CAST_HYBRID: [CAST_HYBRID]

  # An event is its own value.
  event: [MTE2_MTE1, MTE1_MTE2, MTE1_M, M_MTE1, MTE2_V, V_MTE2, MTE3_V, V_MTE3, M_V, V_M, MTE3_MTE1,
          MTE1_MTE3, MTE1_V, V_MTE1, MTE2_M, M_MTE2, M_FIX, FIX_M, MTE3_MTE2, MTE2_MTE3, S_V, V_S,
          S_MTE2, MTE2_S, S_MTE3, MTE3_S, MTE2_FIX, FIX_MTE2, FIX_S, M_S, FIX_MTE3, MTE3_FIX, FIX_V,
          V_FIX, MTE1_FIX, FIX_MTE1]

  kernel-type.vector: [__vector__, KERNEL_TYPE_AIV_ONLY, AIV_ONLY, AIV only]
  kernel-type.cube: [__cube__, KERNEL_TYPE_AIC_ONLY, AIC_ONLY, AIC only]
  kernel-type.mix: [__mix__, __mix, KERNEL_TYPE_MIX_AIC_1_1, KERNEL_TYPE_MIX_AIC_1_2,
                    KERNEL_TYPE_MIX_AIC_1_0, KERNEL_TYPE_MIX_AIV_1_0, MIX_AIC_1_1, MIX_AIC_1_2,
                    MIX_AIC_1_0, MIX_AIV_1_0]
  kernel-type.ratio: ["C:V", "AIC:AIV", "Cube:Vector"]
  kernel-type.simt: [SIMT, __simt_vf__]
  kernel-type.regbase: [RegBase, MicroAPI, __simd_vf__]
  kernel-type.paired: [1C2V, "1C:2V"]
  unit.cube: [Cube]
  unit.cube?: [AIC]
  unit.vector?: [Vector, AIV, AIVs]
  pipeline.cross-core: [CrossCore flag]
  pipeline.cross-core?: [CrossCore]

  host-api: [GetCoreNum, GetCoreNumAiv, GetCoreNumAic, GetCoreMemSize, GetLibApiWorkSpaceSize,
             GetInputShape, GetInputDesc, GetDataTypeLength, GetWorkspaceSizes, SetBlockDim,
             SetTilingKey, SetScheduleMode, CalcTschBlockDim, GetTiling, SetDim, SetAType, SetBType,
             SetCType, SetBiasType, SetFixSplit, SetBufferSpace, SetShape, ICPU_RUN_KF,
             ACLRT_LAUNCH_KERNEL, TILING_KEY_IS, REGIST_MATMUL_OBJ,
             ACL_DEV_ATTR_AICORE_CORE_NUM, ACL_DEV_ATTR_CUBE_CORE_NUM, ACL_DEV_ATTR_VECTOR_CORE_NUM]
  host-api.cube: [Matmul]

  key: [tiling key, tiling_key, tiling keys]
  field: [tiling data, tiling_data]
  workspace: [workspace]
  approximate: ["~", "≈"]
  metric.rtol: [rtol]
  metric.atol: [atol]
  aside.baseline: [TBE, TIK, Triton, CUDA, cuBLAS, cuDNN, cuSPARSE, l0op, golden, DSL]
  aside.elsewhere: [AI CPU]
  # Spelled like code, but no name of the operator's.
  plain: [Ascend C, Ascend, CANN, PyTorch, TensorFlow, MindSpore, NumPy, ONNX, AICore, NPU, OpDef,
          OpType, InferShape, InferDataType, CopyIn, CopyOut, TQue, TBuf, TPipe, TPosition,
          RoundMode, HardEvent, DataType, DataBlock, TensorList, ListInt, ListFloat, NaN, ReLU,
          GeLU, SiLU, GitHub, GitCode, MindStudio, L2Cache, KiB, MiB, GiB, aclnn, op_host,
          op_kernel, op_graph, GM_ADDR, SoC, CMake, FLOPs, Kernel, Host, Tiling, Tensor, Buffer,
          aclTensor, aclScalar, aclIntArray, aclTensorList, nullptr, L1 cache, L1 norm, L1 loss]
  plain.api-layer: [op_api, aclnn 层, aclnn layer]

headings:
  aside.baseline: [TBE, TIK]
  api-layer: [aclnn, op_api, op api]
  fields: [tiling data, tiling_data]
  keys: [tiling key, tiling_key]
  tiling: [tiling]
  dtypes: [dtype, dtypes]
  apis: [API, APIs]
  buffers: [buffer, buffers, UB, workspace]

columns:
  aside.baseline: [TBE, TIK, l0, legacy]
  current: [Ascend C]
  key: [tiling key, tiling_key, =key]
  dtype: [dtype, dtypes]
  format: [format, formats, layout]
  shape: [shape]
  api: [API, APIs]
  position: [TPosition, QuePosition]
  round-mode: [RoundMode]
  count: [BUFFER_NUM]
  none: [isTrans, "#"]
  measure: [us, µs, μs, ms, tick, cycles, atol, rtol]

names:
  weak-dtype: [half, double, float, bool, s4, s8, s16, s32, s64, i8, u8, f16, f32, string]
  attribute-type: [str, string, int, listint, listfloat, listbool]
  # Arguments of the calling convention, which are no parameter of the operator.
  plumbing: [workspace, workspaceSize, executor, stream, tiling, handle]
  keyword: [if, else, for, while, return, switch, case, sizeof, static_cast, reinterpret_cast,
            const_cast, constexpr, const, template, typename, using, def, range, len, in, is, not,
            auto, int, void, size_t, inline, static, this, print, printf, alignas, decltype,
            __aicore__, __global__, __gm__, __ubuf__, __mix__, true, false, none, null, reinterpret]
  library: [AscendC, MicroAPI, Reg, Simt, matmul]
  foreign: [torch, torch_npu, np, numpy, tf, F, nn, tbe, te, std, at, aten, l0op, math, tl, ge,
            gert, c10, c10_npu, fe, platform_ascendc]
  caller: [aclnn, aclrt, acl, torch, np, numpy, import, tf, mindspore]
  generated: [aclnn, acl, aclrt, cmake, ascend, ascendc, npu, aic, aiv, pipe]
  # What holds a value in code, and is left out when documents name it.
  holder: [this, tiling, tilingData, tiling_, tilingData_, data, params]
  common-name: [Init, End, Get, Reset, Process, Compute, Alloc, Free, Size, Set, Wait, Load, Store,
                Run, Lock, Unlock, Bind, Gemm, Conv2D, Reduce, Query]
  # The three stages of a vector kernel, in their order.
  stage.1: [CopyIn]
  stage.2: [Compute]
  stage.3: [CopyOut]
  buffer-part: [buf, buff, buffer, que, queue]
  measure-part: [size, num, len, length, count, bytes, offset, id, idx, index, mode, depth, coefficient, factor]
  tile-part: [tile, ub]
  length-part: [len, length, factor, former, elements, elems, data]
  variant: [scenario, case, v, version]
  language: [en, zh, cn, english, chinese]
  # Folders and extensions of what a build or a run makes.
  made: [build, build_out, output, input, out, generated, vendors, usr, opp, .run, .bin, .so, .log, .whl, .csv,
         set_env.sh, CMakeCache.txt]
  shell: [bash, sh, shell, console, zsh, powershell, bat, cmake, json, diff, log, ini, xml, toml]
  command: [cd, bash, cmake, make, source, export, pip, python, python3, git, msprof, mkdir]
  tick: [√, ✓, ✔, ✅, ☑, y, "yes"]
  cross: [×, ✗, ✘, ❌, ✖, ✕, x, n, "no"]

  function.ceil: [ceil, ceiling]
  function.floor: [floor]
  function.ceil-div: [CeilDiv, ceil_div, DivCeil, div_ceil, cdiv, CeilDivision, DivUp, div_up, DivCeilU32]
  function.floor-div: [FloorDiv, floor_div]
  function.align-up: [align, AlignUp, align_up, CeilAlign, ceil_align, RoundUp, round_up]
  function.align-down: [AlignDown, align_down, FloorAlign, floor_align, RoundDown, round_down]
  function.min: [min]
  function.max: [max]
  function.same: [static_cast, int, size_t]
  # In formulas over real numbers.
  relation.lt: ["<"]
  relation.le: ["<="]
  relation.gt: [">"]
  relation.ge: [">="]
  relation.eq: ["=", "=="]
  relation.ne: ["!="]
  letter.alpha: [α]
  letter.beta: [β]
  letter.gamma: [γ]
  letter.epsilon: [ε]
  letter.lambda: [λ]
  letter.pi: [π]
  letter.sigma: [σ]
  letter.phi: [Φ]
  letter.sqrt: [√]
  coefficient: ['\alpha', '\beta', '\gamma', '\lambda', α, β, γ, λ]  # No functions, though a bracket follows.
  no-variable: ['\sum', '\prod', '\int', '\partial', '\nabla', '\lim', '\otimes', '\oplus', '\circ',
                '\in', '\pm', '\dots', '\cdots', '\ldots', '\infty', '\rvert', '\vert']
  element-index: [i, ij]
  typesetting: ['\bigl', '\bigr', '\bigg', '\biggl', '\biggr', $, if, when, 若, 当, 如, 果, 时]
  bytes.1: [B, byte, bytes]
  bytes.1024: [KB, KiB]
  bytes.1048576: [MB, MiB]
  microseconds.1: [us, µs, μs]
  microseconds.1000: [ms]
  action-part: [get, set, init, load, store, fetch, build, compute, calc, calculate, process, copy,
                do, run, is, can, update, fill, iterate, check, launch, make, create, prepare,
                setup, reset, parse, apply, write, read, gen, generate, select, handle, finalize,
                execute, dispatch, accumulate, merge, split, alloc, free]
  concept: [blockIdx, blockNum, blockDim, coreNum, coreIdx, ubSize, workspaceSize, dtypeSize,
            TilingContext, SliceInfo, DispatchKey, PrivateUse1, repeatTime, repeatTimes, repeatStride,
            dataBlockStride, postUpdateStride, scaleFactorKa, scaleFactorKb, scaleFactorM,
            scaleFactorN]
  # Beside a name, these say that it is not the operator's own.
  other-code: [CANN, PyTorch, torch, SDK]
  yardstick: [golden, CPU, NumPy, PyTorch, torch]
  standard: [fips, nist, rfc, ieee, iso, iec]
  # The first word of a name for a property of the chip, and words in that of a run's output folder.
  hardware-topic: [bank, hbm]
  run-folder: [opprof, timestamp]
  hardware-part: [mte, fix, aic, aiv, cube, vec, hbm, pipe, bias]
  source-extension: [.h, .hpp, .cuh, .cpp, .cc, .asc]
  interpreter: [bash, sh, python, python3]
  class-part: [data, tiling, kernel, impl, base]
  number.1: ["1"]
  number.2: ["2"]
