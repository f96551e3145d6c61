# English. README.md gives the form.
vocabulary: 1

words:
  chip.ascend910: [Atlas training series]
  chip.ascend310p: [Atlas inference series]
  layout.RowMajor?: [row major order]
  layout.transposed?: [transposed]
  kernel-type.vector: [pure vector, vector only, vector kernel, vector core only, AIV kernel]
  kernel-type.vector?: [vector operator]
  kernel-type.cube: [pure cube, cube only, AIC kernel]
  kernel-type.mix: [mix kernel, mixed kernel, mix operator, CV fusion, cube-vector fusion, cube and vector kernel]
  kernel-type.regbase: [register-based]
  kernel-type.cube?: [cube kernel, cube operator]
  unit.cube: [cube core, cube cores, cube unit]
  unit.vector: [vector core, vector cores, vector unit, vector units, vector instruction, vector instructions,
                vector computation, vector addition, vectorized, vectorised]
  unit.scalar: [scalar unit, scalar loop, scalar loops, scalar arithmetic, scalar code]
  pipeline.double-buffer: [double buffer, double buffers, double buffering, double buffered, dual buffer,
                           dual buffering, ping pong, ping/pong]
  pipeline.double-buffer?: [single/double buffer, single or double buffering, two slots]
  pipeline.single-buffer: [single buffer, single buffers, single buffering, single buffered]
  pipeline.async: [asynchronous pipeline, async pipeline]
  pipeline.async?: [async, asynchronous, asynchronously]
  pipeline.cross-core: [cross-core sync, cross-core synchronization, cross-core synchronisation,
                        cross-core flag, cross-core flags]
  scenario.tail: [tail block, tail blocks, tail tile, tail core, last core, last tile, remainder tile]
  scenario.broadcast: [broadcast, broadcasting]
  scenario.empty: [empty tensor, empty tensors, empty input]
  scenario.unaligned: [unaligned, non-aligned, misaligned]
  split.blockDim: [across cores, across the cores, over the cores, among the cores,
                   across AIV cores, across available, across multiple cores, multi-core split,
                   multi-core splitting, multi-core distribution, multi-core partitioning,
                   multi-core parallel, each core takes, each core processes, each core handles]
  split.tile: [each tile, per tile, tile by tile, into tiles, UB tiling]
  direction.input: [input, inputs, inTensor, in tensor]
  direction.output: [output, outputs, outTensor]
  direction.attribute: [attribute, attributes, attr]
  presence.optional: [optional]
  presence.required: [required, mandatory]
  metric.time: [target time, time target, latency target, target latency]
  metric.cores: [target core count]

  aside.baseline: [baseline, previously, formerly, the first version, previous version, old version,
                   older version, earlier version, original implementation, old implementation,
                   reference implementation, legacy, upstream, traditional, naive, before optimization,
                   before the fix, used to be, deprecated]
  aside.future: [future, later version, a later, will be added, to be added, planned, not yet, todo, ^later,
                 next step, next version, roadmap, we plan, eventually]
  aside.rejected: [rejected, abandoned, discarded, was considered, ^alternatively]
  aside.example: [for example, for instance, "e.g.", "e.g", such as, suppose, ^assume, ^assuming]
  aside.example?: [as an example, as example, ^taking]
  aside.internal: [internally, under the hood, internal pipeline]
  current: [^but, ^instead, ^now, currently, this kernel, this operator, this implementation, we use]
  current.chosen: [chosen, selected, adopted]
  negation: ["no", not, never, without, neither, nor, "don't", "doesn't", "isn't", unsupported, disabled, disable]
  ban: [must not, must never, shall not, forbidden, forbid, forbids, prohibited, banned, not allowed, do not use,
        never use, never call]
  contrast: [avoid, avoids, avoiding, instead of, rather than, unlike, replace, replaces, replacing,
             replaced, equivalent to, cannot, "can't", compared with, compared to, versus, vs,
             similar to, eliminate, eliminates, remove, removes, removed, like, mirrors, deletes,
             dropped, drops, omits, omitted, no longer]
  doubt: [whether]
  doubt.hedge?: [may, might, could, usually, typically, generally, recommended, optionally, consider]
  condition: [if, when, whenever, unless]
  condition.scope?: [for, "on"]
  case: [path, paths, branch, mode]
  only: [only, always, fixed, solely]
  open: [etc, and so on, and others, including, among others]
  default: [default, defaults, default value, by default]
  approximate: [about, approximately, roughly, around]

  support: [support, supports, supported, accepts, accept, handles, handle, runs on, targets]
  use: [use, uses, used, using, call, calls, called, calling, via, through, with, execute, executes, invoke,
        invokes, perform, performs, apply, applies, by, needed, need, needs]
  api-word: [API, APIs, interface, interfaces, instruction, instructions, intrinsic]
  code-word: [function, functions, method, methods, class, struct, helper, macro, variable, constant, policy]
  convert: [cast, casts, casted, convert, converts, converted, widened, widen, promoted, promote, upcast]
  back: [back]
  compute: [compute, computes, computed, computation, arithmetic, intermediate, intermediates, calculation,
            calculated, throughout]
  compute.accumulator: [accumulate, accumulates, accumulated, accumulation, accumulator, accumulators]
  from: [from]
  to: [to, into]
  to.stay: [lives in, live in, resides in, reside in, stays in, stay in, kept in, held in, stored in, placed in,
            resident in, is kept in, is held in, is stored in, is placed in]
  copula: [is, are, be, equals, set to, as]
  and: [and]
  or: [or]
  total: [total, usage, budget, in all]
  total.taken?: [takes, take, occupies, occupy]
  limit: [limit, capacity, UB size limit]
  limit.size?: [size, available]
  field: [tiling field, tiling fields, tiling struct, tiling structure, field, fields]
  dtype-word: [dtype, dtypes, data type, data types, type, types, format, formats, layout, data layout]
  loop: [loop, for each, each, repeat]
  filler: [the, a, an, of, in, at, all, any, both, also, then, first, directly, high-level, data,
           value, extra, additional, system, user, series, products, product, training, inference,
           processor]
  tier.local: [local to local]

headings:
  neutral: [example description, example implementation, sample implementation, example specification,
            example specifications, example function, example input, example output, example type,
            example assembly, implementation plan, design goals, reference count, option description,
            result tensor, execution flow, execution model]
  current: [current, this implementation, final, chosen, Ascend C]
  aside.baseline: [baseline, existing implementation, old implementation, original implementation, legacy,
                   previous version, reference implementation, before optimization, prior work, =golden,
                   =comparison, first version, naive]
  aside.future: [future, roadmap, todo, next steps, optimizable, further optimization, possible optimizations,
                 possible improvements, planned, open questions, milestones, follow-up, outlook, debug plan]
  aside.rejected: [rejected, alternatives, alternative, ^option, not chosen, abandoned, =pros, =cons]
  aside.example: [=examples, usage example, calling example, call example, invocation example,
                  code example, example usage, =usage, how to use, worked example, timing example,
                  python api, =for example]
  aside.usage: [building, compilation, compile, compiling, install, installation, installing,
                debugging, prerequisites and setup, how to run, troubleshooting, license, licence,
                contributing, contributors, return value, return values, error codes, ^build,
                =environment, environment variables, environment setup, run the]
  aside.template: [how to use this template, instructions for this template]
  aside.log: [review comments, review notes, code review, development log, work log]
  aside.revisions: [revision history, revisions, revision log, change log, change history, version history,
                    update log, release notes]
  aside.future?: [target design, target layout, proposed, proposal, optional, experiment,
                  experimental]
  aside.example?: [=example, assuming]
  margin: [background, motivation, test, tests, testing, verification, validation, results,
           benchmark, benchmarks, performance data, performance results, performance benefits,
           performance analysis, performance metric, profiling, references, related documents,
           related work, see also, risk, risks, glossary, terminology, prerequisites, acceptance,
           tolerance, accuracy, notation, symbols]
  math: [formula, formulas, mathematical, math, function description, operator function, semantics, algorithm]
  parameters: [parameters, parameter description, prototype, interface, signature, constraints, restrictions,
               specification, specifications, arguments]
  inputs: [=input, =inputs, input parameters, input tensors]
  outputs: [=output, =outputs, output parameters, output tensors]
  attributes: [=attribute, =attributes]
  dtypes: [data type, data types, supported types]
  formats: [data format, data formats, =format, =formats, =layout, data layout]
  chips: [supported products, supported hardware, supported chips, supported platforms, product support,
          target chip, target chips, target platform, target hardware, =platform, =chip, =chips, =hardware, =SoC]
  kernel-type: [kernel type, processing unit, operator category, operator class, core type, task type]
  buffers: [memory plan, memory layout, memory management, queues, on-chip memory]
  fields: [tiling fields, tiling struct, tiling structure]
  keys: [tiling keys, template parameters]
  forbidden: [forbidden, forbidden API, forbidden APIs, prohibited, banned, banned APIs, must not use]
  flow: [data flow, data path]
  steps: [pseudocode, steps, implementation]
  constants: [constants]
  tiling: [tiling parameters, multi-core, partitioning, splitting]
  scenarios: [branches, scenarios, edge cases, boundary handling, special cases]
  precision: [compute precision, computation precision, intermediate precision, accumulator]
  files: [directory, directory structure, file list, files, code structure]
  targets: [targets]

columns:
  aside.baseline: [baseline, before, old, previous, reference implementation, stock]
  aside.future: [future, planned, not yet, todo]
  aside.rejected: [alternative, alternatives, fallback]
  aside.example: [=example, =examples, example value]
  current: [current, this]
  name: [name, parameter, parameters, param, argument, tensor, variable, symbol]
  item: [item, aspect, property, setting]
  buffer: [=buffer, buffer name, =queue, queue name, =buffers]
  field: [field, fields, member]
  constant: [constant, constants, macro]
  chip: [product, products, chip, chips, SoC, platform, hardware]
  option: [=approach, =scheme, =candidate]
  file: [file, files, path]
  direction: [input/output, direction, in/out, role, category, input, output, kind]
  type: [type]
  dtype: [data type, data types]
  shape: [dimension, dimensions]
  value: [value, values]
  default: [default]
  formula: [formula, expression, calculation]
  size: [size, bytes, size per slot, size per buffer]
  elements: [elements, element count, length]
  total: [total, total size, total bytes]
  count: [count, slots, number, buffer count, copies]
  depth: [depth]
  position: [position, location, tier]
  api: [interface, instruction]
  step: [step, stage, operation, phase]
  condition: [condition, conditions, when, trigger]
  precision: [compute precision, computation precision, compute type, accumulator]
  round-mode: [rounding]
  from: [=from, =source, source type]
  to: [=to, =target, target type, =destination]
  tick: [supported, support]
  status: [status, required, optional, result]
  measure: [duration, speedup, throughput, latency]
  description: [description, purpose, meaning, notes, note, remarks, usage, use]
  template: [template parameters, template arguments]

names:
  pending: [next, later, planned, todo, pending, "not started", "in progress"]
  placeholder: [value, placeholder, todo, tbd, fillin]
  elements: [element, elements, elems]
  verb: [Add, Select, Copy, Compare, Gather, Cast, Duplicate, Sort, Fill, Power, Sum, Mean, Sign,
         Round, Floor, Max, Min, Log, Scatter, Transpose, Broadcast, Normalize, Iterate, Pad,
         Concat, Extract, Commit, Query, Destroy, Finalize, Not, And, Or, Clamp, Pack, Where,
         Interleave, Trap, Move, Truncate]
