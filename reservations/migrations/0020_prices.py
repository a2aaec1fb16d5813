from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0019_exact_commission"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratechange",
            name="source",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Entered"),
                    ("accepted", "Recommendation accepted"),
                    ("automatic", "Automatic mode"),
                    ("undone", "Recommendation undone"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="rateday",
            name="list_min_stay",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="rateday",
            name="list_price",
            field=resort_core.money_field.MoneyField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="weekend",
            field=models.CharField(blank=True, default="45", max_length=7),
        ),
        migrations.AddField(
            model_name="season",
            name="year",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="ratechangeline",
            name="field",
            field=models.CharField(
                choices=[
                    ("price", "Price"),
                    ("min_stay", "Minimum stay"),
                    ("max_stay", "Maximum stay"),
                    ("closed_to_arrival", "No arrival"),
                    ("closed_to_departure", "No departure"),
                    ("stop_sell", "Stop-sell"),
                    ("list_price", "List price"),
                    ("list_min_stay", "List minimum stay"),
                    ("closed", "Closed"),
                    ("overbooking_limit", "Overbooking limit"),
                    ("plan_on_sale", "On sale"),
                    ("plan_online", "Offered on the booking site"),
                    ("parent", "Derived from"),
                    ("adjust_percent", "Difference in percent"),
                    ("adjust_amount", "Difference as an amount"),
                    ("per_person", "Priced per person"),
                    ("included_board", "Included board"),
                    ("single_supplement", "Single supplement"),
                    ("included_guests", "Guests included"),
                    ("extra_guest", "Each further adult"),
                    ("day_use_percent", "Day use, in percent"),
                    ("child_percent", "Child price in percent, up to age"),
                    ("board_price", "Price of board"),
                    ("board_on_sale", "Board on sale"),
                    ("extra_price", "Price of extra"),
                    ("extra_basis", "Basis of extra"),
                    ("extra_on_sale", "Extra on sale"),
                    ("code_percent", "Percent off with code"),
                    ("code_amount", "Amount off with code"),
                    ("code_first_night", "First night of code"),
                    ("code_last_night", "Last night of code"),
                    ("code_book_by", "Last day to book with code"),
                    ("code_min_stay", "Minimum stay of code"),
                    ("code_on_sale", "Code on sale"),
                ],
                max_length=30,
            ),
        ),
    ]
