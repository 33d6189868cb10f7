fuzz_sources = files('gn-fuzz-files.c', 'gn-fuzz-targets.c', 'gn-fuzz-texts.c', 'gn-fuzz-tokens.c')

unit_tests += {'fuzz-replay': files('test-replay.c') + fuzz_sources}

# Only scripts/fuzz builds these, with clang.
foreach name, link_args : {'fuzzer': ['-fsanitize=fuzzer'], 'write-seeds': []}
  executable(name, name + '.c', fuzz_sources,
    build_by_default: false,
    c_args: core_args,
    dependencies: support_dep,
    link_args: link_args,
  )
endforeach
