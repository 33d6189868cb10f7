# For scripts/bench; it is no test, since it measures time.
executable('bench-window', 'bench-window.c', resources, dependencies: app_dep)
