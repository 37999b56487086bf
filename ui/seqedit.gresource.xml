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
</gresources>
