from rest_framework import serializers


class CardSerializer(serializers.Serializer):
    holder = serializers.EmailField(max_length=70)
    expires = serializers.DateField(allow_null=True)
