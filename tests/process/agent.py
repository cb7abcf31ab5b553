"""Stands for an agent. It writes whatever is put in FOLDER/say, and keeps what it reads in FOLDER/heard."""

import os
import select
import sys
import tty

folder = sys.argv[1]
tty.setraw(0)
say = os.open(f"{folder}/say", os.O_RDWR)
heard = os.open(f"{folder}/heard", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
with open(f"{folder}/starting", "w") as file:
    file.write(f"{os.getpid()} {os.environ.get('ASKTUI_RUN', '')}")
os.rename(f"{folder}/starting", f"{folder}/started")
while True:
    for source in select.select([0, say], [], [])[0]:
        data = memoryview(os.read(source, 1 << 16))
        if not data:
            sys.exit()
        while data:
            data = data[os.write(heard if source == 0 else 1, data) :]
