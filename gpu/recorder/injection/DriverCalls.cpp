#include "gpu/recorder/injection/Hooks.h"
#include "gpu/recorder/injection/KernelArguments.h"
#include "gpu/recorder/injection/LoadedCubins.h"
#include "gpu/recorder/injection/OwnCalls.h"

#include <cupti.h>

namespace rafter::recorder {
namespace {

enum class Role : std::uint8_t {
    Ignored,
    Kernel,
    Graph,
    Transfer,
    BeginCapture,
    EndCapture,
    Wait,
    Start,
    Stop,
    Peer,
    Instantiate,
    MakeGreenContext,
    Timed, ///< Only its time is of interest.
};

/// By CUPTI's number of the driver function, with room for those of newer drivers.
std::array<Role, 2048> roles{};
std::atomic<int> openCaptures = 0;
std::atomic<bool> hasGreenContexts = false;

// Going by name covers the `_v2` and `_ptsz` forms, and those that a newer driver adds.
Role roleOf(std::string_view function) {
    if (function.ends_with("_ptsz")) {
        function.remove_suffix(5);
    }
    if (function == "cuLaunchKernel" || function == "cuLaunchKernelEx" ||
        function == "cuLaunchCooperativeKernel") {
        return Role::Kernel;
    }
    constexpr auto byPrefix = std::to_array<std::pair<std::string_view, Role>>({
        {"cuGraphLaunch", Role::Graph},
        // Rare ways to launch, whose kernels are known from their records alone, as a graph's are.
        {"cuLaunchGrid", Role::Graph},
        {"cuLaunchCooperativeKernelMultiDevice", Role::Graph},
        {"cuMemcpy", Role::Transfer},
        {"cuMemset", Role::Transfer},
        {"cuStreamBeginCapture", Role::BeginCapture},
        {"cuStreamBeginRecapture", Role::BeginCapture},
        {"cuStreamEndCapture", Role::EndCapture},
        {"cuCtxSynchronize", Role::Wait},
        {"cuStreamSynchronize", Role::Wait},
        {"cuEventSynchronize", Role::Wait},
        {"cuProfilerStart", Role::Start},
        {"cuProfilerStop", Role::Stop},
        {"cuGraphInstantiateWith", Role::Instantiate},
        // Every way to reach the memory of another GPU or process.
        {"cuCtxEnablePeerAccess", Role::Peer},
        {"cuIpcOpenMemHandle", Role::Peer},
        {"cuIpcGetMemHandle", Role::Peer},
        {"cuMemImportFromShareableHandle", Role::Peer},
        {"cuMemExportToShareableHandle", Role::Peer},
        {"cuMemPoolImportPointer", Role::Peer},
        {"cuMulticastBind", Role::Peer},
        {"cuGreenCtxCreate", Role::MakeGreenContext},
        {"cuMemAlloc", Role::Timed},
        {"cuMemFree", Role::Timed},
        {"cuMemHostAlloc", Role::Timed},
        {"cuMemHostRegister", Role::Timed},
        {"cuMemCreate", Role::Timed},
        {"cuMemRelease", Role::Timed},
        {"cuMemMap", Role::Timed},
        {"cuMemUnmap", Role::Timed},
        {"cuMemSetAccess", Role::Timed},
        {"cuModuleLoad", Role::Timed},
        {"cuLibraryLoad", Role::Timed},
    });
    for (const auto& [prefix, role] : byPrefix) {
        if (function.starts_with(prefix)) {
            return role;
        }
    }
    return Role::Ignored;
}

std::uint32_t deviceOf(CUcontext context) {
    std::uint32_t device = 0;
    if (context != nullptr) {
        RAFTER_CUPTI(cuptiGetDeviceId).raw(context, &device);
    }
    return device;
}

bool isCaptured(CUstream stream) {
    auto status = CU_STREAM_CAPTURE_STATUS_NONE;
    return openCaptures > 0 &&
           RAFTER_CUDA(cuStreamIsCapturing).raw(stream, &status) == CUDA_SUCCESS &&
           status != CU_STREAM_CAPTURE_STATUS_NONE;
}

/// 0 unless the stream is of a green context.
int smCountOf(CUstream stream) {
    CUgreenCtx green = nullptr;
    CUdevResource sms{};
    const bool isKnown =
        hasGreenContexts && RAFTER_CUDA(cuStreamGetGreenCtx)(stream, &green) && green != nullptr &&
        RAFTER_CUDA(cuGreenCtxGetDevResource)(green, &sms, CU_DEV_RESOURCE_TYPE_SM);
    return isKnown ? static_cast<int>(sms.sm.smCount) : 0;
}

bool instantiatesForDevice(CUpti_CallbackId function, const void* parameters) {
    cuuint64_t flags = 0;
    if (function == CUPTI_DRIVER_TRACE_CBID_cuGraphInstantiateWithFlags) {
        flags = static_cast<const cuGraphInstantiateWithFlags_params*>(parameters)->flags;
    } else if (const auto* more =
                   static_cast<const cuGraphInstantiateWithParams_params*>(parameters)
                       ->instantiateParams) {
        flags = more->flags;
    }
    return (flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH) != 0;
}

/// Null for a launch that only adds a node to a graph.
std::unique_ptr<Session::Ticket> enter(Session& session, Role role, CUpti_CallbackId function,
                                       const CUpti_CallbackData& data) {
    Call call{.kind = role == Role::Graph ? Call::Kind::Graph : Call::Kind::Transfer,
              .correlation = data.correlationId,
              .context = data.context,
              .device = deviceOf(data.context)};
    KernelArguments arguments;
    if (role == Role::Kernel) {
        arguments = KernelArguments::of(function, data.functionParams);
        const auto& config = arguments.config;
        if (isCaptured(config.hStream)) {
            return nullptr;
        }
        call.kind = Call::Kind::Kernel;
        call.name = data.symbolName == nullptr ? "" : data.symbolName;
        call.function = arguments.function;
        call.grid = {config.gridDimX, config.gridDimY, config.gridDimZ};
        call.block = {config.blockDimX, config.blockDimY, config.blockDimZ};
        call.dynamicSharedBytes = config.sharedMemBytes;
        call.arguments = &arguments;
        call.smCount = smCountOf(config.hStream);
    }
    return std::make_unique<Session::Ticket>(session.enter(call));
}

void beforeCall(Session& session, CUpti_CallbackId function, const CUpti_CallbackData& data) {
    const auto role = roles[function];
    if (role == Role::Kernel || role == Role::Graph || role == Role::Transfer) {
        *data.correlationData =
            reinterpret_cast<std::uintptr_t>(enter(session, role, function, data).release());
    } else if (role == Role::BeginCapture) {
        session.captureBegins();
        ++openCaptures;
    } else if (role == Role::Start || role == Role::Stop) {
        session.setProfiling(role == Role::Start, data.context, deviceOf(data.context));
    } else if (role == Role::MakeGreenContext) {
        hasGreenContexts = true;
    } else if (role == Role::Peer) {
        session.log().notePeers();
    } else if (role == Role::Instantiate && instantiatesForDevice(function, data.functionParams)) {
        session.log().noteDeviceGraph();
    }
}

Session::Ticket* ticketOf(const CUpti_CallbackData& data) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): CUPTI carries it as an integer.
    return reinterpret_cast<Session::Ticket*>(*data.correlationData);
}

void afterCall(Session& session, Role role, const CUpti_CallbackData& data) {
    const auto result = *static_cast<const CUresult*>(data.functionReturnValue);
    const bool captureEnded = role == Role::EndCapture && result != CUDA_ERROR_ILLEGAL_STATE &&
                              result != CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD;
    if (const std::unique_ptr<Session::Ticket> ticket{ticketOf(data)}) {
        session.leave(std::move(*ticket), result == CUDA_SUCCESS);
    } else if (captureEnded || (role == Role::BeginCapture && result != CUDA_SUCCESS)) {
        openCaptures = std::max(openCaptures - 1, 0);
        session.captureEnded();
    }
    if (role == Role::Wait || role == Role::Stop ||
        (role == Role::Transfer &&
         std::string_view(data.functionName).starts_with("cuMemcpyDtoH_"))) {
        session.synchronized();
    }
}

void onDriverCall(CUpti_CallbackId function, const CUpti_CallbackData& data) {
    // The session stays the same from a call's entry to its exit, even if exit() begins meanwhile.
    static thread_local Session* session = nullptr;
    static thread_local std::int64_t startNs = 0;
    if (data.callbackSite == CUPTI_API_ENTER) {
        if (callDepth++ == 0) {
            *data.correlationData = 0;
            session = activeSession();
            if (session != nullptr) {
                watchMainThread();
                beforeCall(*session, function, data);
                startNs = session->nowNs();
            }
        }
    } else if (callDepth > 0) {
        if (callDepth == 1 && session != nullptr) {
            // A measured launch waits for its passes, which is the recorder's time.
            const auto* ticket = ticketOf(data);
            const bool isMeasured = ticket != nullptr && ticket->note.measured;
            session->addCall(data.functionName, data.correlationId,
                             {startNs, isMeasured ? startNs : session->nowNs()});
            afterCall(*session, roles[function], data);
        }
        --callDepth;
    }
}

void CUPTIAPI onCallback(void* gpu, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                         const void* data) {
    if (domain == CUPTI_CB_DOMAIN_DRIVER_API) {
        onDriverCall(id, *static_cast<const CUpti_CallbackData*>(data));
        return;
    }
    auto* session = activeSession();
    if (session == nullptr || domain != CUPTI_CB_DOMAIN_RESOURCE) {
        return;
    }
    const auto& resource = *static_cast<const CUpti_ResourceData*>(data);
    auto* context = resource.context;
    if (id == CUPTI_CBID_RESOURCE_MODULE_LOADED) {
        const auto& module =
            *static_cast<const CUpti_ModuleResourceData*>(resource.resourceDescriptor);
        keepCubin({module.pCubin, module.cubinSize});
    } else if (id == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
        static_cast<Gpu*>(gpu)->describe(deviceOf(context));
    } else if (callDepth == 0) {
        session->contextEnds(context);
    }
}

} // namespace

Result<void> hookDriverCalls(Gpu& gpu, bool keepCubins) {
    CUpti_SubscriberHandle subscriber = nullptr;
    RAFTER_TRY(RAFTER_CUPTI(cuptiSubscribe)(&subscriber, onCallback, &gpu));
    const auto& enable = RAFTER_CUPTI(cuptiEnableCallback);
    for (CUpti_CallbackId id = 1; id < roles.size(); ++id) {
        const char* name = nullptr;
        RAFTER_CUPTI(cuptiGetCallbackName).raw(CUPTI_CB_DOMAIN_DRIVER_API, id, &name);
        roles[id] = name == nullptr ? Role::Ignored : roleOf(name);
        if (roles[id] != Role::Ignored) {
            RAFTER_TRY(enable(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id));
        }
    }
    for (const auto id :
         {CUPTI_CBID_RESOURCE_CONTEXT_CREATED, CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING}) {
        RAFTER_TRY(enable(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, id));
    }
    return enable(keepCubins ? 1 : 0, subscriber, CUPTI_CB_DOMAIN_RESOURCE,
                  CUPTI_CBID_RESOURCE_MODULE_LOADED);
}

} // namespace rafter::recorder
