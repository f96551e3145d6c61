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
  kernel-type.mix?: [mix type, mix mode]
  kernel-type.paired: [two subblocks, both subblocks, two vector subblocks, two AIV subblocks]
  unit.cube: [cube core, cube cores, cube unit]
  unit.vector: [vector core, vector cores, vector unit, vector units, vector instruction, vector instructions,
                vector computation, vector addition, vectorized, vectorised]
  unit.scalar: [scalar unit, scalar loop, scalar loops, scalar arithmetic, scalar code,
                scalar operations, scalar computation]
  unit.scalar?: [scalar]
  pipeline.double-buffer: [double buffer, double buffers, double buffering, double buffered, dual buffer,
                           dual buffering, ping pong, ping/pong]
  pipeline.double-buffer?: [single/double buffer, single or double buffering, two slots]
  pipeline.single-buffer: [single buffer, single buffers, single buffering, single buffered]
  pipeline.async: [asynchronous pipeline, async pipeline]
  pipeline.async?: [async, asynchronous, asynchronously]
  pipeline.cross-core: [cross-core sync, cross-core synchronization, cross-core synchronisation,
                        cross-core flag, cross-core flags]
  pipeline.overlap: [overlap, overlaps, overlapped, in parallel, cooperate, concurrently]
  scenario.tail: [tail block, tail blocks, tail tile, tail core, last core, last tile, remainder tile]
  scenario.broadcast: [broadcast, broadcasting]
  scenario.empty: [empty tensor, empty tensors, empty input]
  scenario.unaligned: [unaligned, non-aligned, misaligned]
  scenario.unaligned?: [unaligned access, non-aligned access, misaligned access]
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
                   reference implementation, legacy, upstream, traditional, naive,
                   before optimization, before the fix, used to be, deprecated,
                   previous implementation, earlier implementation, prior version, initial version,
                   original version, original kernel, old kernel, old code, old design,
                   standard implementation, conventional, originally, historically, obsolete,
                   before this change, "=before", "=before:", "=old:", earlier revision,
                   earlier revisions, earlier versions, previous versions, older versions]
  aside.future: [future, later version, a later, will be added, to be added, planned, not yet, todo,
                 ^later, ^next step, as a next step, ^the next step is, next version, roadmap, we plan, eventually, in the next release,
                 to be implemented, to be supported, will be supported, follow-up work, long term,
                 could be extended, can be extended, not implemented, unimplemented, out of scope]
  aside.rejected: [rejected, abandoned, discarded, was considered, ^alternatively, ruled out,
                   was tried, we tried, were tried, reverted, did not work, anti-pattern,
                   counterexample, "^❌", "=wrong", "=wrong:", "=bad", "=bad:", "=incorrect",
                   "=incorrect:", we considered, were considered, also considered]
  aside.example: [for example, for instance, "e.g.", "e.g", suppose, ^assume, ^assuming, ^imagine,
                  to illustrate, for illustration]
  aside.example?: [as an example, as example, ^taking, such as, typical case, typical shape,
                   test case, test cases, in the figure, in this figure, users can, developers can]
  aside.related: [also provides, also offers, similar API, similar APIs, similar interface,
                  similar interfaces, related APIs, related interfaces, refer to this example,
                  refer to this sample, also applies to, same usage, used in the same way,
                  and earlier, or earlier, and earlier versions, or earlier versions, formerly named,
                  formerly called, to switch]
  aside.internal: [internally, under the hood, internal pipeline]
  current: [^but, ^instead, ^now, currently, this kernel, this operator, this implementation,
            we use, ^whereas, ^however, this design, this version, our kernel, our implementation,
            "=after", "=after:", "=correct:"]
  current.chosen: [chosen, selected, adopted]
  current.replacement: [replaced by, replaced with, superseded by, in favor of, in favour of,
                        changed to, switched to, renamed to]
  negation: ["no", not, never, without, neither, nor, "don't", "doesn't", "isn't", disable,
             "aren't", "won't", none of]
  negation.state: [unsupported, disabled, unused, unavailable, unnecessary, turned off]
  ban: [must not, must never, shall not, forbidden, forbid, forbids, prohibited, banned,
        not allowed, do not use, never use, never call, should not use, should never, may not use,
        disallowed, not permitted, do not call, "don't use"]
  contrast: [instead of, rather than, unlike, replaced, equivalent to, cannot, "can't",
             compared with, compared to, versus, vs, similar to, remove, removes, like,
             mirrors, deletes, drops, omits, as opposed to, in place of,
             in contrast to, saving, saves, bypass, bypasses, bypassing, eliminating,
             removing, free of, obviates, inspired by, modelled on, modeled on,
             ported from, adapted from, migrated from, analogous to, identical to, version of,
             variant of, successor of, successor to]
  contrast.means: [avoid, avoids, avoiding, replace, replaces, replacing, eliminate, eliminates]
  contrast.state: [no longer, removed, dropped, deleted, omitted, eliminated, bypassed, gone]
  doubt: [whether]
  doubt.hedge?: [may, might, could, usually, typically, generally, recommended, optionally,
                 consider, possibly, perhaps, probably, ideally, often, in theory, in principle,
                 would, can also, can be enabled, can optionally, setting this, setting it to,
                 set it to, set this to, can be set, can be switched, can be changed, can be replaced]
  condition: [if, when, whenever, unless, ^once, provided that, as long as, in case, only if]
  condition.scope?: [for, "on"]
  case: [path, paths, branch, mode]
  only: [only, always, fixed, solely]
  open: [etc, and so on, and others, including, among others]
  default: [default, defaults, default value, by default]
  approximate: [about, approximately, roughly, around]

  support: [support, supports, supported, accepts, accept, handles, handle, runs on, targets,
            optimized for, optimised for, designed for, written for, built for, tuned for,
            targeting, available on, tested on, compatible with, accepted]
  use: [use, uses, used, using, call, calls, called, calling, via, through, with, execute, executes,
        invoke, invokes, perform, performs, apply, applies, by, needed, need, needs, employs,
        leverages, utilizes, adopts, adopt, issues, relies on, enabled, enables, invoking, invoked,
        performed, executed]
  api-word: [API, APIs, interface, interfaces, instruction, instructions, intrinsic]
  code-word: [function, functions, method, methods, class, struct, helper, macro, variable,
              constant, policy, classes, structure, routine, template class, macros, enum, alias,
              entry point, member, constants, entry function, kernel function]
  convert: [cast, casts, casted, convert, converts, converted, widened, widen, promoted, promote, upcast,
            casting, converting, widens, widening, promotes, upcasts]
  back: [back]
  compute: [compute, computes, computed, computation, arithmetic, intermediate, intermediates, calculation,
            calculated, summed, math, calculations, computations, computing]
  compute.accumulator: [accumulate, accumulates, accumulated, accumulation, accumulator, accumulators,
                        accum, running sum, partial sums]
  compute.all: [throughout]
  from: [from]
  to: [to, into]
  to.stay: [lives in, live in, resides in, reside in, stays in, stay in, kept in, held in,
            stored in, placed in, resident in, is kept in, is held in, is stored in, is placed in,
            remains in, remain in, cached in, saved in, buffered in, allocated in, located in,
            are kept in, are held in, are stored in, are saved in, never leave, never leaves]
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
  plain.generated: [generated, auto-generated, autogenerated, build output, build artifacts]
  none: [CUDA graph, CUDA graphs, not only, no matter, no more than, no less than, not more than,
         not less than, no larger than, no greater than, not exceed, no-op, if any, legacy API,
         upstream gradient, upstream gradients, previously unused]

headings:
  neutral: [example description, example implementation, sample implementation,
            example specification, example specifications, example function, example input,
            example output, example type, example assembly, implementation plan, design goals,
            reference count, result tensor, execution flow, execution model, compile time,
            input validation, parameter validation, shape validation, result write-back,
            optional inputs, optional input, optional parameters, optional outputs,
            intermediate results, building blocks, core code example, key code example,
            kernel code example]
  current: [current, this implementation, final, Ascend C, proposed design, proposed solution,
            our design, solution]
  current.chosen: [chosen, selected, adopted, decision]
  aside.baseline: [baseline, existing implementation, old implementation, original implementation,
                   legacy, previous version, reference implementation, before optimization,
                   prior work, =golden, first version, naive, previous implementation,
                   previous design, old design, original design, old version, prior art, status quo,
                   existing operator, before the change, cpu reference, golden reference, =before,
                   =problem, =symptom]
  aside.future: [future, roadmap, todo, next steps, optimizable, further optimization,
                 possible optimizations, possible improvements, planned, open questions, milestones,
                 follow-up, outlook, debug plan, non-goals, out of scope, not implemented,
                 planned work, remaining work, open issues, potential improvements,
                 potential optimizations, further work, ideas, backlog, wish list,
                 optimization direction, optimization directions, optimization opportunities,
                 optimization suggestions, room for improvement]
  aside.rejected: [rejected, alternatives, alternative, not chosen, abandoned, =pros, =cons,
                   failed attempts, what did not work, dead ends, discarded, anti-patterns,
                   bad example, wrong example, incorrect usage, options considered, option 1,
                   option 2, option 3, option 4, option a, option b, option c, option d]
  aside.example: [=examples, usage example, calling example, call example, invocation example,
                  code example, example usage, =usage, how to use, worked example, timing example,
                  python api, =for example, sample code, sample usage, how to call,
                  numerical example, numeric example, example calculation, quick example]
  aside.usage: [building, compilation, compile, compiling, install, installation, installing,
                debugging, prerequisites and setup, how to run, troubleshooting, license, licence,
                contributing, contributors, return value, return values, error codes, =environment,
                environment variables, environment setup, run the, =build, build and, build &,
                build instructions, build steps, build options, build from, build the project,
                how to build, running the, =run, =running, deployment, dependencies,
                acknowledgements, acknowledgments, citation]
  aside.template: [how to use this template, instructions for this template]
  aside.log: [review comments, review notes, code review, development log, work log]
  aside.revisions: [revision history, revisions, revision log, change log, change history, version history,
                    update log, release notes]
  aside.future?: [target design, target layout, proposed, proposal, optional, experiment,
                  experimental]
  aside.example?: [=example, assuming, what is, programming model, hardware architecture]
  aside.baseline?: [comparison, compared, versus, vs, differences, difference from, trade-offs,
                    tradeoffs, lessons learned, pitfalls]
  aside.rejected?: [scheme 1, scheme 2, scheme 3, approach 1, approach 2, approach 3,
                    approach a, approach b, approach c]
  margin: [background, motivation, test, tests, testing, verification, validation, results,
           benchmark, benchmarks, performance data, performance results, performance benefits,
           performance analysis, performance metric, profiling, references, related documents,
           related work, see also, risk, risks, glossary, terminology, prerequisites, acceptance,
           tolerance, accuracy, notation, symbols, performance model, performance modeling,
           performance comparison, performance summary, bottleneck analysis, measurements,
           evaluation, further reading, =performance]
  math: [formula, formulas, mathematical, math, function description, operator function, semantics, algorithm]
  parameters: [parameters, parameter description, prototype, interface, signature, constraints,
               restrictions, specification, specifications, arguments, inputs/outputs, input/output,
               inputs and outputs, input and output, inputs & outputs, operator definition,
               limitations]
  inputs: [=input, =inputs, input parameters, input tensors, input description]
  outputs: [=output, =outputs, output parameters, output tensors, output description]
  attributes: [=attribute, =attributes, attribute description]
  dtypes: [data type, data types, supported types]
  formats: [data format, data formats, =format, =formats, =layout, data layout]
  chips: [supported products, supported hardware, supported chips, supported platforms,
          product support, target chip, target chips, target platform, target hardware, =platform,
          =chip, =chips, =hardware, =SoC, =platforms, =device, =devices, supported devices,
          supported SoCs, target device, target SoC, SoC version, hardware platform,
          NPU architecture, AI processor]
  kernel-type: [kernel type, processing unit, operator category, operator class, core type, task type]
  buffers: [memory plan, memory layout, memory management, queues, on-chip memory,
            memory allocation, memory budget, memory usage, memory map]
  fields: [tiling fields, tiling struct, tiling structure]
  keys: [tiling keys, template parameters]
  forbidden: [forbidden, forbidden API, forbidden APIs, prohibited, banned, banned APIs, must not use]
  flow: [data flow, data path, data movement]
  steps: [steps, implementation]
  steps.sketch: [pseudocode, pseudo, sketch, skeleton, schematic, schematically, simplified,
                 conceptually, illustrative]
  constants: [constants]
  tiling: [tiling parameters, multi-core, partitioning, splitting]
  scenarios: [branches, scenarios, edge cases, boundary handling, special cases, corner cases,
              boundary conditions, tail handling]
  precision: [compute precision, computation precision, intermediate precision, accumulator]
  files: [directory structure, file list, files, code structure, file structure, file layout,
          project structure, source layout, code layout, code organization, source tree, =directory,
          =directories, directory layout, directory tree]
  targets: [targets]

columns:
  aside.baseline: [baseline, before, old, previous, reference implementation, stock, golden,
                   original, naive]
  aside.future: [future, planned, not yet, todo]
  aside.rejected: [alternative, alternatives, fallback, rejected]
  aside.example: [=example, =examples, example value]
  current: [current, this, ours, =new, =after]
  name: [name, parameter, parameters, param, argument, tensor, variable, symbol, =attribute, =attr,
         =operand]
  item: [item, aspect, property, setting]
  buffer: [=buffer, buffer name, =queue, queue name, =buffers]
  field: [field, fields, member]
  constant: [constant, constants, macro, =option, =options, build option, =switch, =flag]
  chip: [product, products, chip, chips, SoC, platform, hardware]
  option: [=approach, =scheme, =candidate]
  file: [file, files, path]
  direction: [input/output, direction, in/out, role, category, input, output, kind]
  type: [type]
  dtype: [data type, data types]
  shape: [dimension, dimensions]
  value: [value, values, possible values, allowed values]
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
  precision: [compute precision, computation precision, compute type, accumulator, compute dtype,
              accumulation dtype, intermediate dtype]
  round-mode: [rounding]
  from: [=from, =source, source type]
  to: [=to, =target, target type, =destination]
  tick: [supported, support, =used, =adopted, =chosen]
  status: [status, required, optional, result, decision, verdict]
  measure: [duration, speedup, throughput, latency]
  description: [description, purpose, meaning, notes, note, remarks, usage, use]
  template: [template parameter, template parameters, template argument, template arguments]

names:
  pending: [next, later, planned, todo, pending, "not started", "in progress"]
  placeholder: [value, placeholder, todo, tbd, fillin]
  elements: [element, elements, elems]
  verb: [Add, Select, Copy, Compare, Gather, Cast, Duplicate, Sort, Fill, Power, Sum, Mean, Sign,
         Round, Floor, Max, Min, Log, Scatter, Transpose, Broadcast, Normalize, Iterate, Pad,
         Concat, Extract, Commit, Query, Destroy, Finalize, Not, And, Or, Clamp, Pack, Where,
         Interleave, Trap, Move, Truncate]
  step: [step, stage]
  number.1: [one]
  number.2: [two]
  calling: [call, calls, execute, executes, invoke, invokes, use, uses]
  native: [native, built-in, builtin, ready-made]
  locative: ["on"]
  matrix: [matrix]
  transfer: [read, copied, copy, copies, moved, move, moves, loaded, load, loads, written,
             write, writes, stored, store, stores, transferred, back]
  vector-work: [vectorized, vectorised]
  then: [then, finally, followed]
  after: [after]
  before: [before, prior]
  first-version: [baseline]
  dtype-class: [integer, integers, integral, floating-point, floating point]
  attribution: [according, following, matches, matching, than, against]
  other-code: [framework, library, toolkit, compiler, upstream]
  yardstick: [reference, ground truth, expected, oracle, tolerance]
  comparing: [compared, compare, compares, comparison, checked against, verified against,
              validated against]
  achieving: [completes, complete, implements, implement, realizes, achieves, emulates]
  work-noun: [computation, calculation, operation, function, functionality, effect]
  likening: [compatible with, variant, enhanced version, same way as, same as that of]
  library-subject: [this API, the API, this interface]
  unconsidered: [are not considered, are not covered, are not discussed, are not addressed,
                 are left out, are beyond the scope]
  instancing: [such as]
  mode-noun: [scenario, scenarios, mode]
  whole: [kernel, operator, this kernel, this operator]
