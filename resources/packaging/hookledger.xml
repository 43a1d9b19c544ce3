<?xml version="1.0" encoding="UTF-8"?>
<!-- There is no pattern for the name, since plain-text accounting journals end in .ledger too. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hookledger">
    <comment>Hookledger ledger</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="hookledger"/>
    <magic priority="90">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="HkLd"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
