# How one thing comes to be spelled in two ways by a document and by code.

# Words that say what kind of thing a name is, and not which: `xGm`, `outputY`, `biasOptional`.
prefixes: [m, g, k, s, p, in, input, out, output]
suffixes: [in, input, out, output, optional, ref, gm, global, local, ub, tensor, ptr, addr, dev,
           device]

# The first word of a row stands for the others.
synonyms:
  - [len, length]
  - [num, number, count, cnt]
  - [que, queue]
  - [buf, buffer, buff]
  - [idx, index, indices]
  - [tmp, temp]
  - [src, source]
  - [dst, dest, destination]
  - [elem, element, elements, elems, ele]
  - [blk, block]
  - [dim, dimension]
  - [attr, attribute]
  - [eps, epsilon]
  - [grad, gradient]
  - [col, cols, column, columns]
  - [row, rows]
  - [in, input]
  - [out, output]
  - [ws, workspace]
  - [mat, matrix]
