<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gnomon/Gnomon/panels">
    <file compressed="true">gfx908/0000_kernels.yaml</file>
    <file compressed="true">gfx908/0100_system.yaml</file>
    <file compressed="true">gfx908/0200_headline_metrics.yaml</file>
    <file compressed="true">gfx908/1800_l2_cache.yaml</file>
    <file compressed="true">gfx90a/0000_kernels.yaml</file>
    <file compressed="true">gfx90a/0100_system.yaml</file>
    <file compressed="true">gfx90a/0200_headline_metrics.yaml</file>
    <file compressed="true">gfx90a/1800_l2_cache.yaml</file>
    <file compressed="true">gfx942/0000_kernels.yaml</file>
    <file compressed="true" alias="gfx940/0000_kernels.yaml">gfx942/0000_kernels.yaml</file>
    <file compressed="true" alias="gfx941/0000_kernels.yaml">gfx942/0000_kernels.yaml</file>
    <file compressed="true">gfx942/0100_system.yaml</file>
    <file compressed="true" alias="gfx940/0100_system.yaml">gfx942/0100_system.yaml</file>
    <file compressed="true" alias="gfx941/0100_system.yaml">gfx942/0100_system.yaml</file>
    <file compressed="true">gfx942/0200_headline_metrics.yaml</file>
    <file compressed="true" alias="gfx940/0200_headline_metrics.yaml">gfx942/0200_headline_metrics.yaml</file>
    <file compressed="true" alias="gfx941/0200_headline_metrics.yaml">gfx942/0200_headline_metrics.yaml</file>
    <file compressed="true">gfx942/1800_l2_cache.yaml</file>
    <file compressed="true" alias="gfx940/1800_l2_cache.yaml">gfx942/1800_l2_cache.yaml</file>
    <file compressed="true" alias="gfx941/1800_l2_cache.yaml">gfx942/1800_l2_cache.yaml</file>
    <file compressed="true">gfx950/0000_kernels.yaml</file>
    <file compressed="true">gfx950/0100_system.yaml</file>
    <file compressed="true">gfx950/0200_headline_metrics.yaml</file>
    <file compressed="true">gfx950/1800_l2_cache.yaml</file>
  </gresource>
</gresources>
