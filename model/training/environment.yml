name: newsmark-training
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pytorch>=2.11 # with CUDA where the machine has it
  - transformers
  - spacy
  - click # spaCy needs it, and does not ask for it
  - spacy-model-en_core_web_lg=3.8
  - spacy-model-en_core_web_sm # for npm run bench
  - srsly=2.5.2 # 2.5.3 cannot load the models
  - pip
  - pip: [safetensors]
