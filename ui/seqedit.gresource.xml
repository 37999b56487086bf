<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/seqedit/SeqEdit">
    <file>dialog.ui</file>
    <file>window.ui</file>
    <file>window.css</file>
  </gresource>
  <gresource prefix="/org/seqedit/SeqEdit/icons/scalable/apps">
    <file alias="org.seqedit.SeqEdit.svg">icons/org.seqedit.SeqEdit.svg</file>
  </gresource>
  <gresource prefix="/org/seqedit/SeqEdit/icons/scalable/actions">
    <file alias="seqedit-job-symbolic.svg">icons/seqedit-job-symbolic.svg</file>
    <file alias="seqedit-link-symbolic.svg">icons/seqedit-link-symbolic.svg</file>
    <file alias="seqedit-parameters-symbolic.svg">icons/seqedit-parameters-symbolic.svg</file>
    <file alias="seqedit-restarts-symbolic.svg">icons/seqedit-restarts-symbolic.svg</file>
    <file alias="seqedit-sequence-symbolic.svg">icons/seqedit-sequence-symbolic.svg</file>
    <file alias="seqedit-shared-symbolic.svg">icons/seqedit-shared-symbolic.svg</file>
    <file alias="seqedit-stored-symbolic.svg">icons/seqedit-stored-symbolic.svg</file>
    <file alias="seqedit-unstarted-symbolic.svg">icons/seqedit-unstarted-symbolic.svg</file>
  </gresource>
  <!-- Made by build-aux/render-icons. -->
  <gresource prefix="/org/seqedit/SeqEdit/icons/16x16/actions">
    <file alias="seqedit-job-symbolic.symbolic.png">icons/16x16/seqedit-job-symbolic.symbolic.png</file>
    <file alias="seqedit-link-symbolic.symbolic.png">icons/16x16/seqedit-link-symbolic.symbolic.png</file>
    <file alias="seqedit-parameters-symbolic.symbolic.png">icons/16x16/seqedit-parameters-symbolic.symbolic.png</file>
    <file alias="seqedit-restarts-symbolic.symbolic.png">icons/16x16/seqedit-restarts-symbolic.symbolic.png</file>
    <file alias="seqedit-sequence-symbolic.symbolic.png">icons/16x16/seqedit-sequence-symbolic.symbolic.png</file>
    <file alias="seqedit-shared-symbolic.symbolic.png">icons/16x16/seqedit-shared-symbolic.symbolic.png</file>
    <file alias="seqedit-stored-symbolic.symbolic.png">icons/16x16/seqedit-stored-symbolic.symbolic.png</file>
    <file alias="seqedit-unstarted-symbolic.symbolic.png">icons/16x16/seqedit-unstarted-symbolic.symbolic.png</file>
  </gresource>
  <gresource prefix="/org/seqedit/SeqEdit/icons/32x32/actions">
    <file alias="seqedit-job-symbolic.symbolic.png">icons/32x32/seqedit-job-symbolic.symbolic.png</file>
    <file alias="seqedit-link-symbolic.symbolic.png">icons/32x32/seqedit-link-symbolic.symbolic.png</file>
    <file alias="seqedit-parameters-symbolic.symbolic.png">icons/32x32/seqedit-parameters-symbolic.symbolic.png</file>
    <file alias="seqedit-restarts-symbolic.symbolic.png">icons/32x32/seqedit-restarts-symbolic.symbolic.png</file>
    <file alias="seqedit-sequence-symbolic.symbolic.png">icons/32x32/seqedit-sequence-symbolic.symbolic.png</file>
    <file alias="seqedit-shared-symbolic.symbolic.png">icons/32x32/seqedit-shared-symbolic.symbolic.png</file>
    <file alias="seqedit-stored-symbolic.symbolic.png">icons/32x32/seqedit-stored-symbolic.symbolic.png</file>
    <file alias="seqedit-unstarted-symbolic.symbolic.png">icons/32x32/seqedit-unstarted-symbolic.symbolic.png</file>
  </gresource>
  <gresource prefix="/org/seqedit/SeqEdit/icons/48x48/apps">
    <file alias="org.seqedit.SeqEdit.png">icons/48x48/org.seqedit.SeqEdit.png</file>
  </gresource>
</gresources>
