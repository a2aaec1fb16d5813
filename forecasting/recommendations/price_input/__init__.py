"""What the recommender reads, from the database. Only workers import this.

`sales_record.stored_sales` puts it together.
"""
