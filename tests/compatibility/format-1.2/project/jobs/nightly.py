import time

import requests

from auth import take_lock


def bill():
    take_lock()


async def ping():
    requests.head(time.time(), time.time())
