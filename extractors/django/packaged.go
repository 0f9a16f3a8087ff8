package django

import (
	"slices"
	"strings"

	"erkb/extractors/orm/eval"
)

// packagedBase lists the fields of an abstract model from Django or from a well-known package, each as its
// name, its class and its options. It is nil for any other value.
func packagedBase(base *eval.Value) []string {
	switch base.Package + "." + base.Name() {
	case "django.AbstractBaseUser":
		return baseUser()
	case "django.PermissionsMixin":
		return permissions()
	case "django.AbstractUser":
		return user()
	case "django.AbstractBaseSession":
		return []string{"session_key CharField max_length=40 primary_key", "session_data TextField", "expire_date DateTimeField db_index"}
	case "model_utils.TimeStampedModel", "django_extensions.TimeStampedModel":
		return []string{"created DateTimeField auto_now_add", "modified DateTimeField auto_now"}
	case "model_utils.TimeFramedModel":
		return []string{"start DateTimeField null", "end DateTimeField null"}
	case "model_utils.StatusModel":
		return []string{"status CharField max_length=100", "status_changed DateTimeField auto_now_add"}
	case "model_utils.SoftDeletableModel":
		return []string{"is_removed BooleanField"}
	case "model_utils.UUIDModel":
		return []string{"id UUIDField primary_key"}
	case "django_extensions.TitleDescriptionModel":
		return []string{"title CharField max_length=255", "description TextField null"}
	case "ordered_model.OrderedModel":
		return []string{"order PositiveIntegerField db_index"}
	case "safedelete.SafeDeleteModel":
		return []string{"deleted DateTimeField null db_index", "deleted_by_cascade BooleanField"}
	case "taggit.TagBase":
		return []string{"name CharField max_length=100 unique", "slug SlugField max_length=100 unique"}
	case "taggit.GenericTaggedItemBase":
		return []string{"content_type ForeignKey to=contenttypes.ContentType", "object_id IntegerField db_index"}
	case "wagtail.Orderable":
		return []string{"sort_order IntegerField null"}
	case "wagtail.Page", "modelcluster.ClusterableModel", "django_lifecycle.LifecycleModel":
		return []string{}
	case "mptt.MPTTModel":
		return []string{"lft PositiveIntegerField", "rght PositiveIntegerField", "tree_id PositiveIntegerField db_index", "level PositiveIntegerField"}
	case "treebeard.MP_Node":
		return []string{"path CharField max_length=255 unique", "depth PositiveIntegerField", "numchild PositiveIntegerField"}
	case "polymorphic.PolymorphicModel":
		return []string{"polymorphic_ctype ForeignKey to=contenttypes.ContentType null"}
	}
	return nil
}

func baseUser() []string {
	return []string{"password CharField max_length=128", "last_login DateTimeField null"}
}

func permissions() []string {
	return []string{"is_superuser BooleanField", "groups ManyToManyField to=auth.Group", "user_permissions ManyToManyField to=auth.Permission"}
}

func user() []string {
	return slices.Concat(baseUser(), permissions(), []string{
		"username CharField max_length=150 unique", "first_name CharField max_length=150", "last_name CharField max_length=150",
		"email EmailField", "is_staff BooleanField", "is_active BooleanField", "date_joined DateTimeField auto_now_add",
	})
}

// defineContrib defines one of the models that come with Django, at the field that first points at it.
func (s *state) defineContrib(m *modelState, from *field) {
	var specs, unique []string
	var name string
	switch strings.ToLower(m.app + "." + m.name) {
	case "auth.user":
		name, specs = "User", user()
	case "auth.group":
		name, specs = "Group", []string{"name CharField max_length=150 unique", "permissions ManyToManyField to=auth.Permission"}
	case "auth.permission":
		name, unique = "Permission", []string{"content_type", "codename"}
		specs = []string{"name CharField max_length=255", "content_type ForeignKey to=contenttypes.ContentType", "codename CharField max_length=100"}
	case "contenttypes.contenttype":
		name, unique = "ContentType", []string{"app_label", "model"}
		specs = []string{"app_label CharField max_length=100", "model CharField max_length=100"}
		m.options.Entries.Set("db_table", eval.Text("django_content_type"))
	case "sites.site":
		name, specs = "Site", []string{"domain CharField max_length=100 unique", "name CharField max_length=50"}
		m.options.Entries.Set("db_table", eval.Text("django_site"))
	default:
		return
	}
	s.define(m, name, from.at)
	s.addSpecified(m, append([]string{"id AutoField primary_key"}, specs...))
	if unique != nil {
		m.options.Entries.Set("unique_together", eval.ListOf(eval.Text(unique[0]), eval.Text(unique[1])))
	}
}

// packagedField gives the one of Django's classes that a well-known package's field extends, and its length.
func packagedField(class *eval.Value) (kind, length string) {
	switch class.Package + "." + class.Name() {
	case "phonenumber_field.PhoneNumberField":
		return "CharField", "128"
	case "django_countries.CountryField":
		return "CharField", "2"
	case "timezone_field.TimeZoneField":
		return "CharField", "63"
	case "colorfield.ColorField":
		return "CharField", "25"
	case "model_utils.StatusField":
		return "CharField", "100"
	case "django_fsm.FSMField":
		return "CharField", "50"
	case "djmoney.CurrencyField":
		return "CharField", "3"
	case "djmoney.MoneyField":
		return "DecimalField", ""
	case "model_utils.AutoCreatedField", "model_utils.AutoLastModifiedField", "model_utils.MonitorField":
		return "DateTimeField", ""
	case "tinymce.HTMLField", "ckeditor_uploader.RichTextUploadingField", "django_ckeditor_5.CKEditor5Field", "markdownx.MarkdownxField",
		"picklefield.PickledObjectField":
		return "TextField", ""
	case "wagtail.StreamField":
		return "JSONField", ""
	}
	return "", ""
}

// addTreeIndex adds the index that django-mptt appends to a model's. Migrations see it only where Meta lists indexes.
func addTreeIndex(m *modelState, class *eval.Value) {
	if indexes := m.options.Get("indexes"); indexes.Is(eval.List) && class.Base("MPTTModel") != nil && m.field("lft") != nil {
		index := withOption(&eval.Value{Text: "Index"}, "fields", eval.ListOf(eval.Text("tree_id"), eval.Text("lft")))
		m.options.Entries.Set("indexes", eval.ListOf(append(slices.Clip(indexes.Items), index)...))
	}
}
