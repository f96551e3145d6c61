// Assertions and logs, as a release build has them: their arguments are parsed and never run.
// `specs/switches.yaml` names the switch behind each.

template <class... Arguments>
void ascdrift_switched(const Arguments&...);

#define ASCDRIFT_SWITCHED(...) (false ? ::ascdrift_switched(__VA_ARGS__) : void())

#define assert(...) ASCDRIFT_SWITCHED("assert" __VA_OPT__(, ) __VA_ARGS__)
#define ascendc_assert(...) ASCDRIFT_SWITCHED("ascendc_assert" __VA_OPT__(, ) __VA_ARGS__)
#define ASSERT(...) ASCDRIFT_SWITCHED("ASSERT" __VA_OPT__(, ) __VA_ARGS__)
#define ASCENDC_ASSERT(condition, ...) ASCDRIFT_SWITCHED("ASCENDC_ASSERT", condition)
#define ASCENDC_DEBUG_ASSERT(condition, ...) ASCDRIFT_SWITCHED("ASCENDC_DEBUG_ASSERT", condition)
#define KERNEL_LOG(level, ...) ASCDRIFT_SWITCHED("KERNEL_LOG" __VA_OPT__(, ) __VA_ARGS__)
#define OP_LOGD(owner, ...) ASCDRIFT_SWITCHED("OP_LOGD" __VA_OPT__(, ) __VA_ARGS__)
#define OP_LOGI(owner, ...) ASCDRIFT_SWITCHED("OP_LOGI" __VA_OPT__(, ) __VA_ARGS__)
#define OPS_LOG_D(owner, ...) ASCDRIFT_SWITCHED("OPS_LOG_D" __VA_OPT__(, ) __VA_ARGS__)
#define OPS_LOG_I(owner, ...) ASCDRIFT_SWITCHED("OPS_LOG_I" __VA_OPT__(, ) __VA_ARGS__)
