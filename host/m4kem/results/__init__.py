"""The files that runs read and write: result rows and .rsp records."""
