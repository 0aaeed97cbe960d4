# The toolchain and libraries from conda-forge, for a system without Debian 12's packages.
name: icr-studio
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - binutils
  - ccache
  - cmake >=3.25
  - gxx >=15
  - ninja
  - patchelf
  - pkg-config
  # The library and the command line
  - cli11
  - cpp-expected
  - eigen
  - fast_float
  - fmt
  - graphviz
  - icu
  - libarchive
  - libboost-devel
  - libhwy
  - libonnx
  - libprotobuf
  - nlohmann_json
  - openssl
  - pugixml
  - readstat
  - tbb-devel
  - uchardet
  - zlib
  # The window
  - font-inter
  - font-ttf-dejavu-sans-mono
  - font-ttf-source-code-pro
  - libgl-devel
  - qt6-charts
  - qt6-main
  # The tests
  - matplotlib-base
  - networkx
  - pandas
  - pybind11
  - pytest
  - python
  - rapidcheck
  - scikit-learn
