// Template keys. Each declaration becomes a list, which `template_keys.cpp` reads.

#define ASCDRIFT_JOIN(left, right) left##right
#define ASCDRIFT_LIST(name, serial, ...) \
  static ascdrift_unknown ASCDRIFT_JOIN(name, serial) = {__VA_ARGS__};

#define ASCENDC_TPL_ARGS_DECL(name, ...) \
  ASCDRIFT_LIST(ascdrift_key_parameters, __COUNTER__, __VA_ARGS__)
#define ASCENDC_TPL_SEL(...) ASCDRIFT_LIST(ascdrift_key_rows, __COUNTER__, __VA_ARGS__)
#define ASCENDC_TPL_ARGS_SEL(...) {__VA_ARGS__}

#define ASCENDC_TPL_BOOL_DECL(name, ...) {"bool", #name, __VA_ARGS__}
#define ASCENDC_TPL_UINT_DECL(name, ...) {"uint", #name, __VA_ARGS__}
#define ASCENDC_TPL_DTYPE_DECL(name, ...) {"byte", #name, __VA_ARGS__}
#define ASCENDC_TPL_FORMAT_DECL(name, ...) {"byte", #name, __VA_ARGS__}
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) {"kernel", #name, __VA_ARGS__}
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) {"type", #name, __VA_ARGS__}

#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_BOOL_DECL
#define ASCENDC_TPL_UINT_SEL ASCENDC_TPL_UINT_DECL
#define ASCENDC_TPL_DTYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_FORMAT_DECL
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DATATYPE_DECL
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL ASCENDC_TPL_KERNEL_TYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) {"kernel", "", __VA_ARGS__}
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) \
  {                                        \
  }
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) \
  {                                        \
  }

#define ASCENDC_TPL_KERNEL 1
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2
#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8
#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))
#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11
