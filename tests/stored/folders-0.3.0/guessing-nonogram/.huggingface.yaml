configs:
- config_name: default
  data_files:
  - split: train
    path: "part-*[0-9].jsonl"
