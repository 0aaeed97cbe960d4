<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-icr-project">
    <comment>ICR Studio project</comment>
    <sub-class-of type="application/json"/>
    <icon name="icr-studio"/>
    <glob pattern="*.icr"/>
    <magic priority="60">
      <match type="string" offset="0:64" value="&quot;icr-project&quot;"/>
    </magic>
  </mime-type>
</mime-info>
