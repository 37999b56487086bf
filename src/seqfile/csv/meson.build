sources = [
  'seq-csv-cell.c',
  'seq-csv-column.c',
  'seq-csv-fringe.c',
  'seq-csv-input.c',
  'seq-csv-layout.c',
  'seq-csv-reader.c',
  'seq-csv-reading.c',
  'seq-csv-scan.c',
  'seq-csv-settings.c',
]
headers = ['seq-csv-settings.h']
