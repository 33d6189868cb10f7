<?xml version="1.0" encoding="UTF-8"?>
<!--
  A file manager reads a file's content only if its name fits no type, or several. The globs of low
  weight make *.json and *.yaml fit several, and lose to the general type unless the magic matches.
-->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gnomon-analysis">
    <comment>Gnomon analysis</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.gnomon.Gnomon"/>
    <glob pattern="*.gnomon"/>
    <magic priority="85">
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:256" value="&quot;gnomon-analysis&quot;"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-futile-timings">
    <comment>BigDFT timings</comment>
    <sub-class-of type="application/x-yaml"/>
    <glob pattern="*.yaml" weight="10"/>
    <magic priority="85">
      <match type="string" offset="0:512" value=" Time (s)">
        <match type="string" offset="0:1024" value=" Classes:"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-json-profile">
    <comment>Performance profile in JSON</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.json" weight="10"/>
    <magic priority="85">
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:512" value="&quot;cereal_class_version&quot;">
          <match type="string" offset="1:16" value="&quot;timemory&quot;"/>
          <match type="string" offset="1:16" value="&quot;omnitrace&quot;"/>
          <match type="string" offset="1:16" value="&quot;rocprofiler-systems&quot;"/>
        </match>
        <match type="string" offset="1:256" value="speedscope.app/file-format-schema.json"/>
        <match type="string" offset="1:256" value="&quot;traceEvents&quot;"/>
        <match type="string" offset="1:1024" value="&quot;tune_params_keys&quot;"/>
        <match type="string" offset="1" value="&quot;graph&quot;: [{&quot;0&quot;: {&quot;data&quot;"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-caliper">
    <comment>Caliper profile</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cali"/>
    <magic>
      <match type="string" offset="0" value="__rec="/>
    </magic>
  </mime-type>
  <mime-type type="application/x-cubex">
    <comment>Cube profile</comment>
    <sub-class-of type="application/x-tar"/>
    <glob pattern="*.cubex"/>
  </mime-type>
  <mime-type type="application/x-tau-profile">
    <comment>TAU profile</comment>
    <sub-class-of type="text/plain"/>
    <magic>
      <match type="string" offset="1:12" value=" templated_functions"/>
    </magic>
  </mime-type>
  <!-- The name that KCachegrind gives it. -->
  <mime-type type="application/x-kcachegrind">
    <comment>Callgrind profile</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="callgrind.out*"/>
    <glob pattern="*.callgrind"/>
    <magic>
      <match type="string" offset="0" value="# callgrind format"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-perf-data">
    <comment>Linux perf recording</comment>
    <glob pattern="perf.data"/>
    <magic>
      <match type="string" offset="0" value="PERFILE2"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-hpctoolkit-database">
    <comment>HPCToolkit database</comment>
    <magic>
      <match type="string" offset="0" value="HPCTOOLKITmeta"/>
      <match type="string" offset="0" value="HPCTOOLKITprof"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-python-profile">
    <comment>Python profile</comment>
    <glob pattern="*.pstats"/>
    <magic>
      <match type="string" offset="0" value="\173\051\003" mask="0x7f7fff"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-gprof-report">
    <comment>gprof report</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.gprof"/>
    <magic>
      <match type="string" offset="0" value="Flat profile:"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-folded-stacks">
    <comment>Folded stacks</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.folded"/>
  </mime-type>
</mime-info>
