INSTALLED_APPS = ["truco"]
