// Assertions and logs, as a release build has them: their arguments are parsed and never run.
// `specs/switches.yaml` names the switch behind each.

template <class... Arguments>
void ascdrift_switched(const Arguments&...);

#define ASCDRIFT_SWITCHED(...) (false ? ::ascdrift_switched(__VA_ARGS__) : void())

#define assert(...) ASCDRIFT_SWITCHED(__VA_ARGS__)
#define ascendc_assert(...) ASCDRIFT_SWITCHED(__VA_ARGS__)
#define ASSERT(...) ASCDRIFT_SWITCHED(__VA_ARGS__)
#define ASCENDC_ASSERT(condition, ...) ASCDRIFT_SWITCHED(condition)
#define ASCENDC_DEBUG_ASSERT(condition, ...) ASCDRIFT_SWITCHED(condition)
#define KERNEL_LOG(level, ...) ASCDRIFT_SWITCHED(__VA_ARGS__)
#define OP_LOGD(owner, ...) ASCDRIFT_SWITCHED(__VA_ARGS__)
#define OP_LOGI(owner, ...) ASCDRIFT_SWITCHED(__VA_ARGS__)
#define OPS_LOG_D(owner, ...) ASCDRIFT_SWITCHED(__VA_ARGS__)
#define OPS_LOG_I(owner, ...) ASCDRIFT_SWITCHED(__VA_ARGS__)
