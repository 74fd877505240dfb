def require_member(user):
    assert user.is_member


def take_lock():
    return open('lock')
