from svmcore.ui import shell

shell.enter()
shell.heading("data")
