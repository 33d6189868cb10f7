"""A synthetic run on an NVIDIA GPU: nvprof's trace and metrics, and a power log."""

import random

DEVICE = "Synthetic GPU (0)"
STEPS = 8
IDLE_WATTS = 38
SAMPLE_MS = 10

# Milliseconds, watts, multiprocessor activity, achieved occupancy, and GB/s read.
KERNELS = {
    "advect(float*, float const*, int)": (46.0, 182, 97.0, 0.81, 212.0),
    "solve_pressure(float*, float const*, int)": (118.0, 231, 99.0, 0.62, 148.0),
    "apply_boundary(float*, int)": (11.0, 84, 41.0, 0.18, 23.0),
    "reduce_residual(float const*, float*, int)": (24.0, 127, 78.0, 0.47, 265.0),
}


def metrics() -> list[str]:
    lines = ["==1== Profiling application: ./synthetic", "==1== Metric result:",
             '"Device","Kernel","Invocations","Metric Name","Metric Description","Min","Max","Avg"']
    for kernel, (_, _, activity, occupancy, read) in KERNELS.items():
        for name, description, value in [
            ("sm_efficiency", "Multiprocessor Activity", f"{activity}%"),
            ("achieved_occupancy", "Achieved Occupancy", f"{occupancy}"),
            ("dram_read_throughput", "Device Memory Read Throughput", f"{read}GB/s"),
        ]:
            lines.append(f'"{DEVICE}","{kernel}",{STEPS},"{name}","{description}",'
                         f"{value},{value},{value}")
    return lines


def nvidia_run(rng: random.Random) -> dict[str, list[str]]:
    trace = ["==1== Profiling application: ./synthetic", "==1== Profiling result:",
             '"Start","Duration","Grid X","Device","Name"', "ms,ms,,,"]
    now = 200.0
    watts = [float(IDLE_WATTS)] * int(now / SAMPLE_MS)
    for _ in range(STEPS):
        for kernel, (typical, drawn, *_) in KERNELS.items():
            duration = typical * rng.lognormvariate(0, 0.03)
            trace.append(f'{now:.3f},{duration:.3f},4096,"{DEVICE}","{kernel}"')
            now += duration
            while len(watts) * SAMPLE_MS < now:
                watts.append((watts[-1] + rng.gauss(drawn, 3)) / 2)
    for _ in range(20):
        watts.append((watts[-1] + IDLE_WATTS) / 2)
    power = ["sep=;", "Timestamp [us];Power measure [W]"]
    power += [f"{i * SAMPLE_MS * 1000:.1f};{value:.2f}" for i, value in enumerate(watts)]
    return {"trace.csv": trace, "metrics.csv": metrics(), "power.csv": power}
