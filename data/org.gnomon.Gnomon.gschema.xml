<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="gnomon">
  <enum id="org.gnomon.Gnomon.ImageFormat">
    <value nick="pdf" value="0"/>
    <value nick="png" value="1"/>
    <value nick="svg" value="2"/>
  </enum>
  <flags id="org.gnomon.Gnomon.ImageFormats">
    <value nick="pdf" value="1"/>
    <value nick="png" value="2"/>
    <value nick="svg" value="4"/>
  </flags>
  <enum id="org.gnomon.Gnomon.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <enum id="org.gnomon.Gnomon.OnChange">
    <value nick="ask" value="0"/>
    <value nick="reload" value="1"/>
    <value nick="ignore" value="2"/>
  </enum>
  <schema id="org.gnomon.Gnomon" path="/org/gnomon/Gnomon/">
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="show-sidebar" type="b">
      <default>true</default>
      <summary>Whether a new window lists its runs</summary>
    </key>
    <key name="style" enum="org.gnomon.Gnomon.Style">
      <default>'system'</default>
      <summary>Whether the window is light or dark</summary>
    </key>
    <key name="on-change" enum="org.gnomon.Gnomon.OnChange">
      <default>'ask'</default>
      <summary>What happens when an open profile changes</summary>
    </key>
    <key name="keep-recent" type="b">
      <default>true</default>
      <summary>Whether opened profiles are remembered</summary>
    </key>
    <key name="recent" type="as">
      <default>[]</default>
      <summary>Addresses of the profiles opened last, newest first</summary>
      <description>Those that were opened together share an item, one on each line.</description>
    </key>
    <key name="load-options" type="a{ss}">
      <default>{}</default>
      <summary>Reading options that apply to every profile</summary>
      <description>Names and values are those of the command line, such as “panels” and a folder.</description>
    </key>
    <key name="export-format" enum="org.gnomon.Gnomon.ImageFormat">
      <default>'pdf'</default>
      <summary>Format of the last exported figure</summary>
    </key>
    <key name="export-more-formats" flags="org.gnomon.Gnomon.ImageFormats">
      <default>[]</default>
      <summary>Other formats that the last figure was exported in</summary>
    </key>
    <key name="export-options" type="a{ss}">
      <default>{}</default>
      <summary>Options of the last exported figure</summary>
      <description>Names and values are those of the command line, such as “size” and “85x60mm”.</description>
    </key>
    <key name="export-folder" type="s">
      <default>''</default>
      <summary>Address of the folder of the last export</summary>
    </key>
  </schema>
</schemalist>
