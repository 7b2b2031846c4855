name: newsmark-training
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  - spacy
  - click # spaCy needs it, and does not ask for it
  - spacy-model-en_core_web_lg=3.8
  - spacy-model-en_core_web_sm # for npm run bench
  - srsly=2.5.2 # 2.5.3 cannot load the models
  - pip
  - pip: [safetensors]
