# For Binder, and for anyone without make. A test keeps it in step with pyproject.toml.
name: data-mining-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18,<1
  - charset-normalizer>=3.3,<4
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.11,<4
  - numpy>=2.2,<3
  - openpyxl>=3.1,<4
  - pandas>=3.0,<4
  - pillow>=10,<14
  - platformdirs>=4.2,<5
  - scikit-learn>=1.7,<2
  - tqdm>=4.66,<5
  - pip
  - pip:
      - -e .[lab,exams,test]
