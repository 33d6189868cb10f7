<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gnomon/Gnomon">
    <file>style.css</file>
    <file>ui/gn-banner.ui</file>
    <file>ui/gn-figure-editor.ui</file>
    <file>ui/gn-figure-list.ui</file>
    <file>ui/gn-manual.ui</file>
    <file>ui/gn-page.ui</file>
    <file>ui/gn-preferences.ui</file>
    <file>ui/gn-run-row.ui</file>
    <file>ui/gn-sidebar.ui</file>
    <file>ui/gn-target-panel.ui</file>
    <file>ui/gn-welcome.ui</file>
    <file>ui/gn-window.ui</file>
    <file>examples/amd-workloads.gnomon</file>
    <file compressed="true">examples/amd-workloads/after/SQ_LEVEL_WAVES.csv</file>
    <file compressed="true">examples/amd-workloads/after/pmc_perf.csv</file>
    <file compressed="true">examples/amd-workloads/after/roofline.csv</file>
    <file compressed="true">examples/amd-workloads/after/sysinfo.csv</file>
    <file compressed="true">examples/amd-workloads/before/SQ_LEVEL_WAVES.csv</file>
    <file compressed="true">examples/amd-workloads/before/pmc_perf.csv</file>
    <file compressed="true">examples/amd-workloads/before/roofline.csv</file>
    <file compressed="true">examples/amd-workloads/before/sysinfo.csv</file>
    <file compressed="true">examples/bigdft-scaling/time-8.yaml</file>
    <file compressed="true">examples/bigdft-scaling/time-16.yaml</file>
    <file compressed="true">examples/bigdft-scaling/time-32.yaml</file>
    <file compressed="true">examples/bigdft-scaling/time-64.yaml</file>
    <file compressed="true">examples/bigdft-scaling/time-128.yaml</file>
    <file compressed="true">examples/gpu-sweep/synthetic-sweep.csv</file>
    <file compressed="true">examples/gpu-trace/power.csv</file>
    <file compressed="true">examples/gpu-trace/trace.json</file>
    <file compressed="true">examples/power-caps/synthetic-caps.csv</file>
    <file compressed="true">examples/nvidia-run/metrics.csv</file>
    <file compressed="true">examples/nvidia-run/power.csv</file>
    <file compressed="true">examples/nvidia-run/trace.csv</file>
    <file compressed="true">examples/offload-phases/res_1m/prof_res_1m.stat</file>
    <file compressed="true">examples/offload-phases/res_4m/prof_res_4m.stat</file>
    <file compressed="true">examples/offload-phases/res_16k/prof_res_16k.stat</file>
    <file compressed="true">examples/offload-phases/res_16m/prof_res_16m.stat</file>
    <file compressed="true">examples/offload-phases/res_64k/prof_res_64k.stat</file>
    <file compressed="true">examples/offload-phases/res_64m/prof_res_64m.stat</file>
    <file compressed="true">examples/offload-phases/res_256k/prof_res_256k.stat</file>
    <file compressed="true">examples/offload-phases/res_256m/prof_res_256m.stat</file>
    <file compressed="true">examples/timemory-mpi/cpu_clock.json</file>
    <file compressed="true">examples/timemory-mpi/peak_rss.json</file>
    <file compressed="true">examples/timemory-mpi/wall_clock.json</file>
  </gresource>
  <gresource prefix="/org/gnomon/Gnomon/manual">
    <file>guide.md</file>
    <file>window.md</file>
    <file>command-line.md</file>
    <file>opening.md</file>
    <file>routines.md</file>
    <file>comparing.md</file>
    <file>categories.md</file>
    <file>balance.md</file>
    <file>scaling.md</file>
    <file>timelines.md</file>
    <file>gpu-counters.md</file>
    <file>energy.md</file>
    <file>sweeps.md</file>
    <file>figures.md</file>
    <file>analysis-file.md</file>
    <file>other-tools.md</file>
    <file alias="perf.md">formats/perf.md</file>
    <file alias="futile.md">formats/futile.md</file>
    <file alias="timemory.md">formats/timemory.md</file>
    <file alias="hpctoolkit.md">formats/hpctoolkit.md</file>
    <file alias="gprof-cprofile.md">formats/gprof-cprofile.md</file>
    <file alias="call-trees.md">formats/call-trees.md</file>
    <file alias="timing-tables.md">formats/timing-tables.md</file>
    <file alias="phase-timings.md">formats/phase-timings.md</file>
    <file alias="nvidia.md">formats/nvidia.md</file>
    <file alias="gpu-databases.md">formats/gpu-databases.md</file>
    <file alias="rocprof-traces.md">formats/rocprof-traces.md</file>
    <file alias="rocprof-compute.md">formats/rocprof-compute.md</file>
    <file alias="power-logs.md">formats/power-logs.md</file>
    <file alias="frequency-sweeps.md">formats/frequency-sweeps.md</file>
  </gresource>
  <gresource prefix="/org/gnomon/Gnomon/icons/scalable/apps">
    <file alias="org.gnomon.Gnomon.svg">icons/org.gnomon.Gnomon.svg</file>
    <file alias="gn-balance-symbolic.svg">icons/gn-balance-symbolic.svg</file>
    <file alias="gn-categories-symbolic.svg">icons/gn-categories-symbolic.svg</file>
    <file alias="gn-counters-symbolic.svg">icons/gn-counters-symbolic.svg</file>
    <file alias="gn-figure-symbolic.svg">icons/gn-figure-symbolic.svg</file>
    <file alias="gn-frequency-symbolic.svg">icons/gn-frequency-symbolic.svg</file>
    <file alias="gn-hot-symbolic.svg">icons/gn-hot-symbolic.svg</file>
    <file alias="gn-kernels-symbolic.svg">icons/gn-kernels-symbolic.svg</file>
    <file alias="gn-overview-symbolic.svg">icons/gn-overview-symbolic.svg</file>
    <file alias="gn-power-symbolic.svg">icons/gn-power-symbolic.svg</file>
    <file alias="gn-routines-symbolic.svg">icons/gn-routines-symbolic.svg</file>
    <file alias="gn-scaling-symbolic.svg">icons/gn-scaling-symbolic.svg</file>
    <file alias="gn-sidebar-symbolic.svg">icons/gn-sidebar-symbolic.svg</file>
  </gresource>
</gresources>
