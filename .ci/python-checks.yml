name: icr-python-checks
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The module is built for Debian 12's Python.
  - python =3.11
  - catboost =1.2
  - lightgbm =4
  - matplotlib-base
  - mypy =2.3
  - networkx
  - pandas =3.0
  - pandas-stubs =3.0
  - pytest
  - ruff =0.16
  - scikit-learn
