"""The city tax return, and the page of the hotel's reasons for exemption."""
