# The C API, and the compiler's intrinsics. Both take pointers.
dialect: c-api
unit: none
groups:
  - effect: compute
    unit: vector
    pipe: V
    arguments: [write, read, read]
    names: asc_add asc_add_sync asc_sub_sync asc_mul_sync asc_div_sync
      asc_sub asc_mul asc_div asc_max asc_min asc_and asc_or asc_add_scalar
      asc_sub_scalar asc_mul_scalar asc_max_scalar asc_min_scalar asc_select vadd vsub vmul vdiv vmax
      vmin vand vor vadds vmuls vmaxs vmins vsel vshls vshrs vreducev2 vgather vgatherb
  - effect: compute
    unit: vector
    pipe: V
    arguments: [write, read]
    names: asc_abs asc_exp asc_log asc_sqrt asc_rsqrt asc_rcp asc_relu asc_duplicate asc_brcb vabs
      vexp vln vsqrt vrsqrt vrec vrelu vnot vbrcb vector_dup vcadd vcmax vcmin vcgadd vcgmax vcgmin
      vtranspose vdup vbr vci
  - {effect: compute, unit: vector, pipe: V, arguments: [read-write, read, read], names: vmla vaxpy}
  - effect: cast
    unit: vector
    pipe: V
    arguments: [write, read]
    names: asc_half2float asc_float2half asc_bfloat162float vconv_f162f32 vconv_f322f16
      vconv_f322f16r vconv_bf162f32 vconv_f322bf16r vconv_s322f32 vconv_f322s32r vconv_s82f16
      vconv_f162s8 vconv_f162s8r vcvt
  - effect: copy
    unit: transfer
    pipe: MTE2
    arguments: [write, read]
    names: asc_copy_gm2ub asc_copy_gm2ub_sync asc_copy_gm2ub_align_sync
      asc_copy_gm2ub_align asc_copy_gm2l1 asc_copy_gm2l1_nd2nz copy_gm_to_ubuf
      copy_gm_to_ubuf_align_b8 copy_gm_to_ubuf_align_b16 copy_gm_to_ubuf_align_b32 copy_gm_to_cbuf
      copy_gm_to_cbuf_multi_nd2nz_b16
  - effect: copy
    unit: transfer
    pipe: MTE3
    arguments: [write, read]
    names: asc_copy_ub2gm asc_copy_ub2gm_sync asc_copy_ub2gm_align_sync
      asc_copy_ub2gm_align asc_copy_ub2l1 copy_ubuf_to_gm
      copy_ubuf_to_gm_align_b8 copy_ubuf_to_gm_align_b16 copy_ubuf_to_gm_align_b32 copy_ubuf_to_cbuf
  - effect: copy
    unit: transfer
    pipe: MTE1
    arguments: [write, read]
    names: asc_copy_l12l0a asc_copy_l12l0b asc_copy_l12l0b_trans asc_copy_l12fb load_cbuf_to_ca load_cbuf_to_cb
  - effect: copy
    unit: transfer
    pipe: FIX
    arguments: [write, read]
    names: asc_copy_l0c2gm asc_copy_l0c2l1 copy_matrix_cc_to_gm
  - {effect: copy, unit: vector, pipe: V, arguments: [write, read], names: asc_copy_ub2ub copy_ubuf_to_ubuf vlds asc_load asc_loadalign}
  - {effect: copy, unit: vector, pipe: V, arguments: [read, write], names: vsts}
  - {effect: copy, unit: vector, pipe: V, arguments: [write, read], names: asc_storealign}
  - {effect: matmul, unit: cube, pipe: M, arguments: [write, read, read], names: asc_mmad mad}
  - {effect: set-flag, names: set_flag asc_sync_notify}
  - {effect: wait-flag, names: wait_flag asc_sync_wait}
  - {effect: barrier, names: pipe_barrier asc_sync_pipe asc_sync}
  - effect: configure
    names: asc_init asc_dcci_entire_out set_vector_mask set_mask_norm set_mask_count set_atomic_add
      set_atomic_none set_atomic_f32 set_atomic_f16 set_padding set_nd_para set_ctrl set_deqscale
      set_ffts_base_addr ffts_cross_core_sync wait_flag_dev dcci dsb mem_bar icache_preload trap
      asc_lock asc_unlock asc_sync_data_barrier asc_set_gm2l1_nz_para asc_set_l0c2gm_nz2nd
  - effect: query
    names: get_block_idx get_block_num get_subblockid get_subblockdim get_imm asc_get_block_idx
      asc_get_block_num sbitset0 sbitset1 pset_b8 pset_b16 pset_b32 plt_b16 plt_b32
  - {effect: query, varies: true, names: get_ctrl get_sys_cnt get_acc_val get_rsvd_cnt}
