"""The sources and what is built from them: the catalogue, toolchains, images, outside folders and exports."""
