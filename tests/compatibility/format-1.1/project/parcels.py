from flask import Flask

app = Flask(__name__)
HEAVIEST = 30


class Parcel:
    weight = 0
    label = ""

    def is_allowed(self):
        return self.weight <= HEAVIEST


@app.get("/parcels/<int:id>")
def show(id):
    return Parcel().is_allowed()
