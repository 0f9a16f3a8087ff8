IN_TRANSIT = ("packed", "sent")


class Parcel:
    def advance(self):
        match self.status:
            case "packed":
                self.status = "sent"
            case "sent" if self.signature:
                self.status = "arrived"

    def lose(self):
        assert self.status in IN_TRANSIT
        self.status = "lost"

    def is_valid(self):
        return self.kilos < 30
