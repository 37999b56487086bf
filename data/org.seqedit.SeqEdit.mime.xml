<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-clover-job+xml">
    <comment>Clover job</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.grf"/>
    <glob pattern="*.sgrf"/>
    <glob pattern="*.jbf"/>
    <glob pattern="*.sjbf"/>
    <glob pattern="*.rjob"/>
  </mime-type>
  <mime-type type="application/x-pentaho-transformation+xml">
    <comment>Pentaho transformation</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.ktr"/>
  </mime-type>
  <mime-type type="application/x-hop-pipeline+xml">
    <comment>Apache Hop pipeline</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.hpl"/>
  </mime-type>
  <mime-type type="application/x-seqedit-sequence">
    <comment>Sequence definition</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.sequence"/>
  </mime-type>
</mime-info>
