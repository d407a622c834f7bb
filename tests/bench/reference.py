"""Times the native references. Reads one JSON request on stdin, and prints milliseconds as JSON."""

import json
import os
import signal
import sys
import time

os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import ml_dtypes
import numpy as np

generator = np.random.default_rng(0)


def fastest(action, seconds=0.5):
    best, end = float("inf"), time.perf_counter() + seconds
    while best == float("inf") or time.perf_counter() < end:
        processor, start = time.process_time(), time.perf_counter()
        action()
        best = min(best, time.perf_counter() - start, time.process_time() - processor)
    return best * 1000


def random_array(element, shape):
    dtype = {"bf16": ml_dtypes.bfloat16, "i1": bool}.get(element)
    dtype = dtype or element.replace("f", "float").replace("i", "int")
    return np.asarray(generator.uniform(-1, 1, shape)).astype(dtype)


def time_ml_dtypes(request):
    a, b, out = (random_array("bf16", request["count"]) for _ in range(3))
    floats = random_array("f32", request["count"])
    mask = floats > 0
    actions = {
        "add": lambda: np.add(a, b, out=out),
        "sub": lambda: np.subtract(a, b, out=out),
        "mul": lambda: np.multiply(a, b, out=out),
        "div": lambda: np.divide(a, b, out=out),
        "min": lambda: np.minimum(a, b, out=out),
        "max": lambda: np.maximum(a, b, out=out),
        "compare": lambda: np.less(a, b, out=mask),
        "select": lambda: np.where(mask, a, b),
        "from_f32": lambda: np.copyto(out, floats, casting="unsafe"),
        "to_f32": lambda: np.copyto(floats, a, casting="unsafe"),
        "chain": lambda: (a + b) * a + b,
        "exp": lambda: np.exp(a),
    }
    return {name: fastest(actions[name], 0.2) for name in request["names"]}


def time_xla(request):
    import jax
    from jax.extend import backend

    client = backend.get_backend("cpu")
    program = client.compile_and_load(request["source"], client.devices()[:1], backend.get_compile_options(1, 1))
    inputs = [jax.device_put(random_array(*given)) for given in request["inputs"]]
    return fastest(lambda: jax.block_until_ready(program.execute(inputs)), 1)


def time_interpreter(request):
    """StableHLO's reference interpreter. SIGPROF ends it after the request's `patience`, in processor seconds."""
    from jax.interpreters import mlir
    from jaxlib.mlir import ir
    from jaxlib.mlir.dialects import stablehlo
    from jaxlib.mlir.passmanager import PassManager

    with mlir.make_ir_context(), ir.Location.unknown():
        module = ir.Module.parse(request["source"])
        stablehlo.register_stablehlo_passes()
        PassManager.parse("builtin.module(func.func(chlo-legalize-to-stablehlo))").run(module.operation)
        inputs = [
            ir.DenseElementsAttr.get(
                random_array(element, shape).reshape(-1).view(np.uint8), type=ir.Type.parse(element), shape=shape
            )
            for element, shape in request["inputs"]
        ]
        signal.setitimer(signal.ITIMER_PROF, request["patience"])
        return fastest(lambda: stablehlo.eval_module(module, inputs), 0)


given = json.load(sys.stdin)
timers = {"ml_dtypes": time_ml_dtypes, "xla": time_xla, "interpreter": time_interpreter}
print(json.dumps(timers[given["reference"]](given)))
