# What the words of a name in code say about it. Names are split at underscores and capitals, and
# compared in lower case.

# Scenarios: a name with one of these words shows that the code has the scenario in mind.
scenario.tail: [tail, last, remain, remainder, remaining, rem, rest, left, leftover, former]
scenario.empty: [empty]
scenario.broadcast: [broadcast, bcast, brc, brcb, broad, stride, strides, expand]
scenario.unaligned: [pad, padding, align, aligned, unalign, unaligned, tail, mask]
scenario.transposed: [trans, transpose, transposed, transa, transb, tran]

# What sizes a buffer belongs to a tile if it has a word of the first list and none of the second.
# Anything else needs a word of the third too, and none of the fourth.
tile: [tile, ub, chunk, loop, once, iter, segment, seg]
not-tile: [tail, last, remain, tmp, temp, total, core]
length: [len, length, size, factor, former, data, elem, elems, element, elements, ele]
not-tile-length: [loop, loops, iter, once, segment, seg, buffer, buf, per, bytes, max]
whole: [total, numel]
share: [core, block]
not-whole: [ub, idx, index, id, dim, dims, rank, type, align, loop, loops, max, min]
tile-count: [tile, tiles, chunk, chunks]
atomic: [atomic]
index: [idx, id]
# An argument of a kernel that holds no data of the caller's.
scratch-parameter: [ws, work, tmp, temp, scratch, sync, tiling, buf, buffer]
buffer: [que, queue, buf, buffer]
memory: [bytes, size, ub, l1, slot, buffer, buf, workspace]
not-a-size: [rank, dim, dims, core, mode, flag, ub, type, idx, factor, tile]
dimension: [size, len, length, value, val, dim, num]
elements: [elem, elems, element, elements, ele, num, count]
# `MAX_TILE` is not the tile, while `DEMO_TILE` may be.
qualifier: [max, min, tail, last, bytes, offset, addr, num, count, align, mask, flag, id, idx]

# What a constant with one of these words is for.
role.alignment: [align, alignment, aligned]
role.threshold: [threshold, thres, thresh]
role.limit: [max, min, limit, bound, cap]
role.clamp: [clamp, clip]
clamping-api: [Mins, Maxs, ClampMin, ClampMax, Clamp]
# APIs that bear the name of a mathematical function, and those from which a kernel may build one.
activation: [gelu, swish, silu, sigmoid, softmax, swiglu, geglu]
activation-part: [exp, erf, sigmoid]
# They compute nothing, so a ban on `__builtin_*` does not mean them.
plain-builtin: [__builtin_memcpy, __builtin_bit_cast, __builtin_expect]

# Whole names, without underscores, that a document gives to what the host hands to the framework.
block-dim: [blockdim, blockdims, numblocks, blocknum, usedcorenum, usedcores, usecorenum]
workspace: [workspace, workspacesize, workspacebytes]
tiling-key: [tilingkey]
# Folders that hold copies of other projects.
vendored: [3rd, 3rdparty, thirdparty, vendor, vendored]
# Folders of operators that a generator fills in.
scaffold: [template, templates]
# What an API layer calls its parameters, whatever the OpDef does.
api-parameter: [self, selfref, other, out, cubemathtype]
# Names that say which way a parameter goes, and not what it is.
parameter-role: [self, other, in, input, inputs, out, output, outputs, res, result]
core-count: [corenum, corenums, corecount, cores, ncores, numcores, maxcorenum, totalcorenum, aivnum,
             aicnum, naiv, naic, aivcorenum, aiccorenum, corenumaiv, corenumaic, aicorenum,
             availablecores, availablecorenum, platformcorenum, platformaivcorenum,
             platformaiccorenum, vectorcorenum, cubecorenum]
block-bytes: [blocksize, blockbytes, kblockbytes, ubblocksize, ubblockbytes, oneblksize, byteblock]
element-size: [dtypesize, typesize, elemsize, elementsize, typelength, datatypesize, datatypelength,
               dtypebytes, elembytes, dtypelength]
input-size: [totallength, totallen, totalnum, totalelements, totalelems, totalelemnum, totaldatanum,
             totalidx, totalcount, inputnum, numel, elementcount, numelements]
share-size: [blocklength, blocklen, blockfactor, coredatanum, numpercore, elementspercore,
             singlecorelength, corelength]
platform.ubSize: [ubsize, ubbytes, ubcapacity, totalubsize]
platform.aivNum: [aivnum, corenumaiv, aivcorenum, vectorcorenum, platformaivcorenum]
platform.aicNum: [aicnum, corenumaic, aiccorenum, cubecorenum, platformaiccorenum]

# Functions that mean the same in every code base.
function.ceil-div: [ceil, ceildiv, divceil, ceildivision, ceildivide, divup, divroundup, cdiv,
                    ceildivu32, divceilu32, ceilingdiv, roundupdiv]
function.floor-div: [floordiv, divfloor, divide]
function.align-up: [ceilalign, alignup, roundup, alignceil, upalign, alignto, ceilto,
                    roundupto]
function.align-down: [flooralign, aligndown, rounddown, alignfloor, downalign, floorto,
                      rounddownto]
function.min: [min, getmin, minvalue]
function.max: [max, getmax, maxvalue]

# Anywhere in a document that tells how to put the operator in a graph.
call.graph: [图模式, 入图, 构图, 算子ir, geir, ge ir, graph mode, graph-mode, graph call, _proto.h]

# In a document's own sentence.
quote.default: [default, 默认, 缺省]
quote.attribute: [attribute, 属性]
quote.placeholder: [预留, 保留参数, 只支持传入nullptr, 仅支持传入nullptr, 仅支持nullptr, 只支持传入空, 仅支持传入空, 仅支持传空,
                    仅支持空指针, 暂不支持该参数, 当前不使用, 暂未使用, 不生效, reserved, only nullptr, only null, unused,
                    must be null, has no effect]
quote.in-place: [原地, 输入即输出, in place, in-place, inplace]
quote.template: [模板, template]
quote.buffering: [buffer, 缓冲]
quote.other-setting: [非默认, 可切换, non-default, not the default]
quote.declaration: [constexpr, "#define", "const "]
quote.path: [单核, 多核, 启用, 开启, 走, 切换, 回退, 进入, falls back, switches to, enables, single core,
             one core]
quote.fitted: [根据ub, 根据 ub, 依据ub, 依据 ub, 按ub, 按 ub 容量, 按 ub 大小, 基于ub, 基于 ub, 由ub, 由 ub, from the ub size,
               from ub size, from the ub capacity, from ub capacity, based on ub, based on the ub]
quote.all-cores: [满核, 所有核, 全部核, 所有可用, all cores, all the cores, all available, every core]
quote.launch: [并行, parallel, 使用, 启动, 启用, 分配到, 分布到, 切分到, 均分到, uses, using, launch, runs on, across]
quote.last-core: [core, 核]
quote.system: [system, 系统]
# The sentence coins the name.
quote.coined: [简称, 统称, 称呼, 称为, 称作, 记为, 记作, 代号, 缩写, we call, hereafter, shorthand, short for,
               referred to as, abbreviat]
# The sums that the sentence speaks of are those of a matrix product.
quote.product: [gemm, matmul, matrix multipl, matrix product, 矩阵乘]
quote.optional-file: [可选, 产物, optional]
# The library is said to lack the API, which then holds for every step.
quote.native: [native, built-in, builtin, ready-made, 原生, 内置, 现成]
quote.conversion: [cast, convert, 转换, 转为, 转成]

# The last word in the name of a file that is kept from an earlier version.
backup: [bak, backup, orig]

# In the type of an attribute.
attribute.bool: [bool]
attribute.int: [int]
attribute.float: [float, double, fp32]
attribute.string: [str, char]

# Files that a build or a run makes, so that a repository does not hold them.
product.extension: [.run, .so, .o, .a, .bin, .whl, .log, .out, .om, .pt, .npy, .dump, .gz, .zip,
                    .info, .db]
product.folder: [build, build_out, out, output, input, install, dist, autogen, vendors, tmp, logs,
                 third_party]
# A file may be renamed from one extension of a list to another.
unit.extension: [.cpp, .cc, .asc, .cce]
header.extension: [.h, .hpp, .cuh]
# A script so named is the project's own, and never the toolkit's.
run.extension: [.py, .sh]
run.prefix: [test, run, gen, verify, bench, benchmark, build, check]
# Files that may define a name which no C++ file does.
script.extension: [.txt, .cmake, .sh, .py, .json, .yaml, .yml, .ini, .cpp, .cc, .c, .h, .hpp, .asc,
                   .inc, .cce, .cuh]
library.prefix: [acl, ascendc, ascend, asc, cmake, torch, at, rt, hccl, ge, gert, cann, op, npu,
                 int8, int16, int32, int64, uint8, uint16, uint32, uint64, flt, dbl, ld, omp]
