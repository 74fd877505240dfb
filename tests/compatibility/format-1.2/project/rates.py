def for_postgres():
    return "SELECT price FROM rates"


def for_sqlite():
    return "select price from rates"
