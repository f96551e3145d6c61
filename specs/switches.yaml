# What a build or a log level can switch off, and which library calls must not go with it.

# Macros of the toolkit. `device_only` marks one that host code always evaluates.
facilities:
  - {name: assert, switch: NDEBUG, asserts: true}
  - {name: ascendc_assert, switch: NDEBUG, asserts: true}
  - {name: ASSERT, switch: ASCENDC_CPU_DEBUG, asserts: true}
  - {name: ASCENDC_ASSERT, switch: ASCENDC_CPU_DEBUG, asserts: true, device_only: true}
  - {name: ASCENDC_DEBUG_ASSERT, switch: ASCENDC_DEBUG, asserts: true}
  - {name: KERNEL_LOG, switch: ASCENDC_CPU_DEBUG}
  - {name: OP_LOGD, switch: ASCEND_GLOBAL_LOG_LEVEL}
  - {name: OP_LOGI, switch: ASCEND_GLOBAL_LOG_LEVEL}
  - {name: OPS_LOG_D, switch: ASCEND_GLOBAL_LOG_LEVEL}
  - {name: OPS_LOG_I, switch: ASCEND_GLOBAL_LOG_LEVEL}

# A macro or a variable with one of these words in its name is a debug switch.
debug_words: [debug, ndebug, dbg, verbose, trace, assert, asserts, assertions, logging]
# These select a simulation, which is another program rather than a debug build of the same one.
simulations: [ASCENDC_CPU_DEBUG, __CCE_KT_TEST__]
# A build option with one of these words in its name chooses one of several programs, and a document
# describes them all. Any other option is read at its default, whose change may be the drift.
scenario_words: [scenario, scene]

# Library calls on the host, as patterns.
# These act on the device or the system, and can fail there.
fallible: [acl*, Hccl*, malloc, calloc, realloc, posix_memalign, fopen, fread, fwrite, fseek,
           fclose, open, read, write, close, mkdir, mmap, dlopen, dlsym, pthread_*]
# These match a pattern above and change nothing.
harmless: [aclGet*Msg, aclrtGetSocName, aclDataTypeSize, aclFloat16ToFloat, aclFloatToFloat16]
# These write what their first argument points at.
writing: [memcpy, memcpy_s, memset, memset_s, memmove, strcpy, strcpy_s, swap, GetTiling]
# These methods change their object.
changing: [Set*, set_*, SaveToBuffer, Append*, push_back, emplace*, pop*, insert, erase, clear, resize,
           assign, reset]
