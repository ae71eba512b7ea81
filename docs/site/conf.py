"""Sphinx's settings for each edition of the site. `python -m tools.site` builds them all."""

extensions = ["myst_nb", "sphinx.ext.autodoc", "tools.site.pages"]
exclude_patterns = ["**/.ipynb_checkpoints"]
default_role = "code"
autodoc_default_options = {"member-order": "bysource", "exclude-members": "set_score_request"}
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
html_theme = "theme"
html_theme_path = ["."]
html_math_renderer = "mathml"
html_copy_source = html_use_index = html_domain_indices = html_permalinks = False
pygments_style = "tango"
