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
